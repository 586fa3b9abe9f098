"""XLSX, XLS and ODS. Calamine reads the values, and a file for each format adds what it leaves out."""
