"""Headers as other museums and collection systems write them."""

import pytest

from collection.exchange.sheets.columns import UnknownColumns

# A header, then after "=" the field that it must fill. The rest must stay extra.
SHEETS = {
    "MoMA": "Title=title,Artist=maker,ArtistBio,Nationality,BeginDate,EndDate,Date=date,"
    "AccessionNumber=number,Classification=object_type,DateAcquired,ObjectID=key,URL=link,ThumbnailURL",
    "Cooper Hewitt": "accession_number=number,date=date,decade,description=description,id=key,title=title,"
    "title_raw,type=object_type,type_id,year_acquired,year_end=latest,year_start=earliest",
    "Chicago": "id=key,title=title,main_reference_number=number,date_start=earliest,date_end=latest,"
    "date_display=date,artist_display,artist_title=maker,place_of_origin=place,department_title,updated_at",
    "National Gallery of Art": "objectid=key,accessioned,accessionnum=number,title=title,displaydate=date,"
    "beginyear=earliest,endyear=latest,attribution=maker,lastdetectedmodification",
    "Rijksmuseum": "objectInventoryNumber=number,objectPersistentIdentifier=link,objectTitle=title,"
    "objectType=object_type,objectCreator=maker,objectCreationDate=date",
    "British Museum": "Object type=object_type,Museum number=number,Title=title,Producer name=maker,"
    "Production date=date,Production place=place,Acq date,Reg number,Location",
    "PastPerfect": "ACCESSNO,OBJECTID=number,OBJNAME=object_type,TITLE=title,DATE=date,EARLYDATE=earliest,"
    "LATEDATE=latest,DESCRIP=description,CATDATE,HOMELOC",
    "Axiell": "priref=key,object_number=number,object_name=object_type,title=title,creator=maker,"
    "creator.date_of_birth,production.date.start=earliest,production.date.end=latest,acquisition.date",
    "eHive": "object_number=number,name=title,primary_creator_maker=maker,primary_creator_maker_role=role,"
    "date_made=date,place_made=place,web_public_description=description",
    "Modes": "ObjectIdentity/Number=number,Simple name=object_type,Brief description=description,"
    "Acquisition date,Production date=date,Permanent location",
    "Omeka": "Item Id=key,Dublin Core:Title=title,Dublin Core:Identifier=number,Dublin Core:Date=date",
    "Joconde": "Reference,Numero_inventaire=number,Titre=title,Auteur=maker,Date_d_acquisition,"
    "Millesime_de_creation=date,Periode_de_creation,Denomination=object_type",
    "German": "Inv.-Nr.=number,Objektbezeichnung=object_type,Titel=title,Erwerbungsdatum,Datierung=date",
    "Polish": "Nr inw.=number,Tytuł=title,Autor=maker,Data nabycia,Czas powstania=date",
    "home-made": "ID=key,Old accession number,Our Accession No.=number,Title of the piece=title,"
    "Date received,Approx. date=date,Maker(s)=maker",
    "Wax": "pid=number,artist=maker,location,label=title,_date=date,object_type=object_type",
    "AtoM": "legacyId=key,identifier=number,title=title,eventActors=maker,eventDates=date,"
    "eventStartDates=earliest,eventEndDates=latest,scopeAndContent=description,culture",
    "bilingual": "recordID=key,Title Teitl=title,Museum Item Identifier Rhif=number,Dyddiad / Date=date",
    "explained": "Object number (as it is marked on the underside of the object or else on the tag "
    "that is tied to it)=number,Title (required)=title,Maker (e.g. Jaques)=maker,"
    "Date (when it was first acquired)",
    "public": "object_number=number,name=title,public_description=description,brief_description,Summary,"
    "Maker,Maker (web)=maker,Place (internal)",
    "numbered": "number=number,Title 1=title,Title 2=other_titles,Creator 1=maker,Creator 2=maker,"
    "Date 1=date,Date 2,Publisher",
    "translated": "number=number,Title=title,Title (Spanish)=title:es,French title=title:fr,"
    "Title in Polish=title:pl,Title [pt-BR]=title:pt_BR,Title (Traditional Chinese)=title:zh_Hant,"
    "Teitl Cymraeg=title:cy,DE title=title:de",
    "two languages": "Rhif=number,Teitl=title:cy,Title=title,Description=description,"
    "Disgrifiad=description:cy",
    "rights in the object": "number=number,title=title,Rights holder",
    "not on the label": "number=number,name=title,Object value,Date online,Date=date,Web category",
    "only an id": "id=number,name=title,acquired",
}


@pytest.mark.parametrize("name", SHEETS)
def test_columns_are_guessed(read, name):
    fields = dict((f"{each}=extra").split("=")[:2] for each in SHEETS[name].split(","))
    row = ",".join({"number": "1950.4", "maker": "Ann"}.get(field, "1950") for field in fields.values())
    assert read(f"{','.join(fields)}\n{row}\n").source.columns[0].fields == fields


def test_headers_give_the_language(read):
    assert read("Objectnummer;Titel;Vervaardiger\n1;Tol;Jan").record.language == "nl"
    assert read("number,title\n1,Toupie", language="fr").record.language == "fr"
    sheet = read("number,title_de,Title (fr),date\n1,Kreisel,Toupie,1900")
    assert (sheet.record.language, sheet.record.title) == ("de", "Kreisel")
    assert sheet.translations("title") == {"fr": "Toupie"}


def test_unknown_columns_are_offered_for_the_curator_to_name(read):
    sheet = "Wotsit,Tag,Secret\nTop,T.1,x\nHoop,T.2,y\n"
    with pytest.raises(UnknownColumns, match='"Wotsit", "Tag"') as raised:
        read(sheet)
    assert raised.value.columns.examples["Tag"] == "T.1"
    corrected = read(sheet, columns={"wotsit": "title", "Tag": "number", "Secret": "skip"})
    assert corrected.labels == [("T.1", "Top", ""), ("T.2", "Hoop", "")]
    assert corrected.records[0].extra == {}


def test_a_correction_displaces_the_guess_and_loses_nothing(read):
    record = read("number,title,date,begun\n1,Top,2001,1900", columns={"begun": "date"}).record
    assert (record.date.text, record.extra) == ("1900", {"date": "2001"})
