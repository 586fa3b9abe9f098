"""Linked Art JSON-LD. Its context is never fetched: the profile fixes the keys."""

OURS = "urn:gallery-kiosk:"  # starts the id of all that has no address of its own
OUR_RECORDS, OUR_LANGUAGES, OUR_FILES = f"{OURS}record:", f"{OURS}language:", f"{OURS}media:"
VERSION = "Kiosk version"

# The terms of Getty's Art & Architecture Thesaurus that Linked Art classifies things by.
AAT = "http://vocab.getty.edu/aat/"
ACCESSION_NUMBER = "300312355"
REPOSITORY_NUMBER = "300404621"  # often a database id
PRIMARY_NAME = "300404670"
TYPE_OF_WORK = "300435443"
ARTWORK = "300133025"
BRIEF_TEXT = "300418049"
WEB_PAGE = "300264578"
DESCRIPTION = "300435416"
CREDIT = "300435418"
RIGHTS = "300435434"
DESCRIPTIONS = {DESCRIPTION, "300080091", "300411780", "300048722"}
STATEMENTS = {
    "300435438": "Provenance",
    "300055863": "Provenance",
    "300435414": "Inscriptions",
}
LANGUAGES = {
    "en": "300388277",
    "nl": "300388256",
    "fr": "300388306",
    "de": "300388344",
    "es": "300389311",
    "it": "300388474",
    "pt": "300389115",
    "zh": "300388113",
    "ar": "300387843",
}
