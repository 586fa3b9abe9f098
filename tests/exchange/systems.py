"""Small files after what collection systems write, each with what its records should say.

The word SECRET stands wherever a file holds something that no visitor should read.
"""

from tests.exchange.files import aat

TOP = {"number": "T.1", "title": "Top", "maker": "Alder Press", "date": "1880"}


def lido(identification="", events="", language="en"):
    return f"""<lido xmlns="http://www.lido-schema.org" xmlns:l="http://www.lido-schema.org">
<lidoRecID>r1</lidoRecID><descriptiveMetadata xml:lang="{language}"><objectIdentificationWrap>
<titleWrap><titleSet><appellationValue>Top</appellationValue></titleSet></titleWrap>
<repositoryWrap><repositorySet><workID>T.1</workID></repositorySet></repositoryWrap>{identification}
</objectIdentificationWrap><eventWrap><eventSet><event><eventType><term>Production</term></eventType>{events}
</event></eventSet></eventWrap></descriptiveMetadata></lido>"""


def actor(name, role):
    return (
        f"<eventActor><actorInRole><actor><nameActorSet><appellationValue>{name}</appellationValue>"
        f"</nameActorSet></actor><roleActor><term>{role}</term></roleActor></actorInRole></eventActor>"
    )


def literal(text, **more):
    return {"type": "literal", "property_id": 1, "is_public": True, "@value": text, **more}


def linked_art(**more):
    return {
        "@context": "https://linked.art/ns/v1/linked-art.json",
        "id": "https://museum.example/object/1",
        "type": "HumanMadeObject",
        "identified_by": [
            {"type": "Name", "content": "Top", "classified_as": aat(300404670)},
            {"type": "Identifier", "content": "T.1", "classified_as": aat(300312355)},
        ],
        **more,
    }


def ehive_field(name, value):
    field = {"identifier": name, "attributes": [{"key": "value", "value": value}]}
    return {"identifier": name, "fieldRows": [{"fields": [field]}]}


SYSTEMS = {
    "Omeka Classic, sheet": (
        "Item Id,Item URI,Dublin Core:Title,Dublin Core:Creator,Dublin Core:Date,Dublin Core:Identifier,"
        "Dublin Core:Type,Dublin Core:Format,Dublin Core:Language,Item Type Metadata:Physical Dimensions,"
        "tags,itemType,collection,public,featured\n"
        "4,https://a.example/items/show/4,Top,Alder Press^^Birch Works,1880,T.1,toy,image/jpeg,fr,5 cm,"
        "tin,Physical Object,Toys,1,0\n",
        TOP
        | {"maker": "Alder Press; Birch Works", "object_type": "toy", "dimensions": "5 cm"}
        | {"materials": "", "language": "en"},
    ),
    "Omeka Classic, XML": (
        """<itemContainer xmlns="http://omeka.org/schemas/omeka-xml/v5"><item itemId="4" public="1">
<collection collectionId="1"><elementSetContainer><elementSet><name>Dublin Core</name><elementContainer>
<element><name>Title</name><elementTextContainer><elementText><text>SECRET box</text></elementText>
</elementTextContainer></element></elementContainer></elementSet></elementSetContainer></collection>
<itemType><name>Physical Object</name><description>SECRET: an inanimate thing.</description></itemType>
<elementSetContainer><elementSet><name>Dublin Core</name><description>SECRET set</description>
<elementContainer>"""
        + "".join(
            f"<element><name>{name}</name><description>SECRET help</description><elementTextContainer>"
            f"<elementText><text>{text}</text></elementText></elementTextContainer></element>"
            for name, text in zip(("Identifier", "Title", "Creator", "Date"), TOP.values(), strict=True)
        )
        + "</elementContainer></elementSet></elementSetContainer></item></itemContainer>",
        TOP,
    ),
    "Omeka S, a private value and a linked maker": (
        [
            {
                "@id": "https://a.example/api/items/4",
                "@type": ["o:Item", "dctype:PhysicalObject"],
                "o:id": 4,
                "o:title": "Top",
                "o:created": {"@value": "2021-03-04T10:00:00+00:00", "@type": "xsd:dateTime"},
                "dcterms:title": [literal("Top")],
                "dcterms:identifier": [literal("T.1")],
                "dcterms:description": [literal("It spins."), literal("SECRET value", is_public=False)],
                "dcterms:creator": [
                    {"type": "resource", "@id": "https://a.example/api/items/9", "value_resource_id": 9}
                    | {"property_id": 2, "property_label": "Creator", "display_title": "Alder Press"}
                ],
                "dcterms:created": [literal("1880", type="numeric:timestamp")],
                "dcterms:spatial": [
                    {"type": "uri", "property_id": 3, "@id": "https://places.example/1", "o:label": "Leeds"}
                ],
            }
        ],
        TOP | {"text": "It spins.", "place": "Leeds"},
    ),
    "Omeka S, sheet": (
        "o:id,o:resource_class,dcterms:identifier,dcterms:title @en,dcterms:title @fr,"
        "dcterms:creator ^^literal,dcterms:date,dcterms:description,dcterms:description §private\n"
        "4,dctype:Image,T.1,Top,Toupie,Alder Press,1880,It spins.,SECRET\n",
        TOP | {"fr": "Toupie", "text": "It spins."},
    ),
    "AtoM, a row for each language": (
        "legacyId,parentId,identifier,title,levelOfDescription,extentAndMedium,repository,scopeAndContent,"
        "archivistNote,eventActors,eventTypes,eventDates,eventStartDates,eventEndDates,culture\n"
        "7,,T.1,Top,Item,1 toy,Town Archive,It spins.,SECRET,A. Donor|Alder Press,Accumulation|Creation,"
        "1950|1880,1950-00-00|1880-00-00,1950-00-00|1880-00-00,en\n"
        "7,,T.1,Toupie,,,,Elle tourne.,,,,,,,fr\n",
        TOP | {"fr": "Toupie", "years": (1880, 1880), "holder": "Town Archive", "text": "It spins."},
    ),
    "Adlib, unstructured": (
        """<adlibXML><recordList><record><priref>5</priref><object_number>T.1</object_number>
<title>Top</title><title>Whirligig</title><title.type>preferred</title.type><title.type>former</title.type>
<creator>Alder Press</creator><creator>Birch, Ann</creator><creator.qualifier/>
<creator.qualifier>after</creator.qualifier><creator.date_of_birth>1801</creator.date_of_birth>
<production.date.start>1880</production.date.start><production.date.end>1890</production.date.end>
<production.place>Leeds</production.place><input.date>2001-01-01</input.date><input.name>SECRET</input.name>
<dimension.type>height</dimension.type><dimension.type>width</dimension.type>
<dimension.value>5</dimension.value><dimension.value>4</dimension.value>
<dimension.unit>cm</dimension.unit><dimension.unit>cm</dimension.unit></record></recordList></adlibXML>""",
        {"number": "T.1", "title": "Top", "maker": "Alder Press; Birch, Ann (after)", "years": (1880, 1890)}
        | {"place": "Leeds", "dimensions": "height 5 cm; width 4 cm"},
    ),
    "Adlib, grouped": (
        """<adlibXML><recordList><record priref="5" created="2001-01-01T10:00:00">
<object_number>T.1</object_number><Title><title>Top</title></Title>
<Production><creator><name>Alder Press</name><priref>9</priref></creator></Production>
<Production><creator><name>Birch, Ann</name></creator>
<creator.qualifier>after</creator.qualifier></Production>
<Description><description>It spins.</description><description.name>SECRET</description.name>
<description.date>2001-01-01</description.date></Description>
<Production_date><production.date.start>1880</production.date.start><production.date.start.prec>
<value lang="neutral">CIRCA</value><value lang="0">circa</value>
</production.date.start.prec></Production_date>
<Parts><parts_reference><object_number>T.1.2</object_number></parts_reference></Parts>
</record></recordList></adlibXML>""",
        {"number": "T.1", "maker": "Alder Press; Birch, Ann (after)", "text": "It spins."}
        | {"years": (1875, 1885)},
    ),
    "Adlib, JSON": (
        {
            "adlibJSON": {
                "recordList": {
                    "record": [
                        {
                            "@attributes": {"priref": "5", "created": "2001-01-01T10:00:00"},
                            "object_number": ["T.1"],
                            "Title": [{"title": ["Top"]}],
                            "Production": [{"creator": [{"name": ["Alder Press"]}]}],
                            "Production_date": [{"production.date.start": ["1880"]}],
                        }
                    ]
                },
                "diagnostic": {"hits": 1},
            }
        },
        TOP,
    ),
    "Modes, with two locations and a day": (
        """<Interchange><Object><ObjectIdentity><Number>T.1</Number></ObjectIdentity>
<Identification><Title>Top</Title><BriefDescription>It spins.</BriefDescription></Identification>
<Production><Person><Role>maker</Role><PersonName>Alder Press</PersonName>
<Dates>1801-1899</Dates></Person><Date><DateBegin>3.4.1880</DateBegin></Date></Production>
<Description><Condition><Note>SECRET</Note></Condition></Description>
<ObjectLocation elementtype="previous location"><Location>SECRET shelf</Location></ObjectLocation>
<ObjectLocation elementtype="current location"><Location>Gallery 2</Location></ObjectLocation>
</Object></Interchange>""",
        TOP | {"date": "3.4.1880", "years": (1880, 1880), "text": "It spins."},
    ),
    "Wax": (
        "pid,artist,location,label,_date,object_type,current_location,source,order,layout,thumbnail,full\n"
        "obj1,Alder Press,Leeds,Top,1880,toy,Town Museum,https://a.example/1,0,item,/img/1/t.jpg,/img/1/f.jpg\n",
        TOP | {"number": "obj1", "object_type": "toy"},
    ),
    "CollectionBuilder": (
        "objectid,parentid,title,creator,date,date-is-approximate?,description,subject,location,latitude,"
        "source,identifier,type,format,language,rights,display_template,object_location,image_alt_text\n"
        "demo_001,,Top,Alder Press,1880,,It spins.,toys,Leeds,53.8,Town Museum,T.1,Image;StillImage,"
        "image/jpeg,eng,Public domain,image,/objects/demo_001.jpg,A red top\n",
        TOP | {"materials": "", "text": "It spins.", "object_type": ""},
    ),
    "eHive, sheet": (
        "object_number,name,object_type,primary_creator_maker,primary_creator_maker_role,date_made,place_made,"
        "brief_description,web_public_description,medium_description,measurement_description,credit_line\n"
        "T.1,Top,toy,Alder Press,Maker,1880,Leeds,SECRET,It spins.,tin,5 cm,A gift\n",
        TOP | {"text": "It spins.", "materials": "tin", "dimensions": "5 cm", "place": "Leeds"},
    ),
    "eHive, API": (
        {
            "totalObjects": 1,
            "objectRecords": [
                {
                    "objectRecordId": 77,
                    "slug": "top",
                    "fieldSets": [
                        ehive_field("object_number", "T.1"),
                        ehive_field("name", "Top"),
                        ehive_field("primary_creator_maker", "Alder Press"),
                        ehive_field("date_made", "1880"),
                    ],
                }
            ],
        },
        TOP,
    ),
    "PastPerfect, sheet": (
        "ACCESSNO,OBJECTID,OBJNAME,TITLE,CREATOR,DATE,EARLYDATE,LATEDATE,DESCRIP,HOMELOC,CURVALUE,RECFROM,"
        "CATDATE,MATERIAL,CREDIT\n"
        "1990.4,1990.4.1,Toy,Top,Alder Press,1880,0,0,It spins.,SECRET,40,SECRET,  /  /    ,tin,A gift\n"
        "1990.4,1990.4.2,Toy,Hoop,,,1900,1910,,,,,,,\n",
        TOP | {"number": "1990.4.1", "years": (1880, 1880), "text": "It spins.", "object_type": "Toy"},
        {"number": "1990.4.2", "years": (1900, 1910)},
    ),
    "PastPerfect, XML": (
        """<?xml version = "1.0" encoding="Windows-1252" standalone="yes"?><VFPData>
<xsd:schema id="VFPData" xmlns:xsd="http://www.w3.org/2001/XMLSchema"><xsd:element name="export">
<xsd:complexType><xsd:sequence><xsd:element name="objectid" type="xsd:string"/>
<xsd:element name="title" type="xsd:string"/></xsd:sequence></xsd:complexType></xsd:element></xsd:schema>
<export><accessno>1990.4</accessno><objectid>1990.4.1</objectid><objname>Toy</objname><title>Café top</title>
<creator>Alder Press</creator><date>1880</date></export></VFPData>""".encode("cp1252"),
        TOP | {"number": "1990.4.1", "title": "Café top"},
    ),
    "TMS": (
        "ObjectID,ObjectNumber,SortNumber,Department,ObjectName,Title,DisplayName,Role,DisplayDate,Dated,"
        "DateBegin,DateEnd,Medium,Description,Chat,CuratorialRemarks,PublicAccess\n"
        "55,T.1,T     1,Toys,toy,Top,Alder Press,Maker,1801-1899,1880,1880,1880,tin,,It spins.,SECRET,1\n"
        "56,T.2,T     2,Toys,toy,Hoop,,,,n.d.,0,0,wood,,,,1\n",
        TOP | {"text": "It spins.", "materials": "tin"},
        {"number": "T.2", "years": (None, None)},
    ),
    "TMS, a row for each maker": (
        "Object Number,Title,Artist,Date\nT.1,Top,Alder Press,1880\nT.1,Top,Birch Works,1880\n",
        TOP | {"maker": "Alder Press; Birch Works"},
    ),
    "a maker's life beside the object's date": (
        "Title,Artist,ConstituentID,ArtistBio,Nationality,BeginDate,EndDate,Gender,Date,AccessionNumber\n"
        'Top,Ann Birch,6,"(British, 1801-1899)",(British),(1801),(1899),(female),1880,T.1\n',
        TOP | {"maker": "Ann Birch", "years": (1880, 1880)},
    ),
    "EMu, XML": (
        """<table name="ecatalogue"><!-- Row 1 --><tuple><atom name="irn">5</atom>
<atom name="TitAccessionNo">T.1</atom><atom name="TitMainTitle">Top</atom>
<atom name="CreDateCreated">1880</atom><table name="CreCreatorRef_tab"><tuple><atom name="irn">9</atom>
<atom name="NamFullName">Alder Press</atom></tuple></table><atom name="NotNotes">SECRET</atom></tuple>
<tuple><atom name="irn">6</atom><atom name="TitAccessionNo">T.2</atom><atom name="TitMainTitle">Hoop</atom>
</tuple></table>""",
        TOP,
        {"number": "T.2", "title": "Hoop"},
    ),
    "EMu, sheet": (
        "ecatalogue_key,irn,TitAccessionNo,TitMainTitle,TitObjectName,CreDateCreated,CreEarliestDate,"
        "CreLatestDate,PhyMedium,PhyDescription\n1,5,T.1,Top,toy,about 1880,1878,1882,tin,It spins.\n",
        {"number": "T.1", "title": "Top", "years": (1878, 1882), "materials": "tin", "object_type": "toy"},
    ),
    "CollectiveAccess, sheet": (
        "ca_objects.object_id,ca_objects.idno,ca_objects.preferred_labels.name,ca_objects.nonpreferred_labels,"
        "ca_entities.preferred_labels.displayname,ca_objects.date.dates_value,ca_objects.description,"
        "ca_objects.internal_notes\n5,T.1,Top,Whirligig,A. Donor,1880,It spins.,SECRET\n",
        TOP | {"maker": "", "text": "It spins."},
    ),
    "CollectiveAccess, API": (
        {"ok": True, "results": [{"object_id": "5", "id": "5", "idno": "T.1", "display_label": "Top"}]},
        {"number": "T.1", "title": "Top"},
    ),
    "OAI-PMH, with two dates and two titles": (
        """<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><GetRecord><record><header>
<identifier>oai:a.example:1</identifier></header><metadata><dc xmlns="http://purl.org/dc/elements/1.1/">
<title>Top</title><title>Whirligig</title><creator>Alder Press</creator><date>2019-05-01T10:00:00Z</date>
<date>1880</date><identifier>T.1</identifier><identifier>https://a.example/1</identifier>
<format>image/jpeg</format><language>fr</language></dc></metadata></record></GetRecord></OAI-PMH>""",
        TOP | {"years": (1880, 1880), "language": "en"},
    ),
    "MODS": (
        """<modsCollection xmlns="http://www.loc.gov/mods/v3"><mods><titleInfo><title>Top</title></titleInfo>
<titleInfo type="alternative"><title>Whirligig</title></titleInfo>
<name type="corporate"><namePart>Alder Press</namePart><role><roleTerm>creator</roleTerm></role></name>
<originInfo><dateCreated>1880</dateCreated></originInfo><identifier type="local">T.1</identifier>
<relatedItem type="host"><titleInfo><title>SECRET box</title></titleInfo></relatedItem>
</mods></modsCollection>""",
        TOP,
    ),
    "FileMaker": (
        """<FMPXMLRESULT xmlns="http://www.filemaker.com/fmpxmlresult"><ERRORCODE>0</ERRORCODE><METADATA>
<FIELD NAME="Number" TYPE="TEXT"/><FIELD NAME="Title" TYPE="TEXT"/></METADATA><RESULTSET FOUND="1">
<ROW RECORDID="1"><COL><DATA>T.1</DATA></COL><COL><DATA>Top</DATA></COL></ROW></RESULTSET></FMPXMLRESULT>""",
        {"number": "T.1", "title": "Top"},
    ),
    "a web page named as a workbook": (
        "<html><body><table border=1><tr><th>Number<th>Title<th>Maker<th>Date</tr>"
        "<tr><td>T.1<td>Top&nbsp;<td>Alder Press<td>1880</tr></table></body></html>",
        TOP,
    ),
    "a web page from LibreOffice, with a comment and a merged maker": (
        "<!DOCTYPE html><html><table><tr><td>Number</td><td>Maker</td><td>Title</td></tr><tr><td>T.1</td>"
        "<td rowspan=2>Alder Press</td><td><comment>SECRET</comment>Top</td></tr>"
        "<tr><td>T.2</td><td>The\n <i>Hoop</i></td></tr></table></html>",
        {"title": "Top"},
        {"number": "T.2", "title": "The Hoop", "maker": "Alder Press"},
    ),
    "Excel's XML of 2003": (
        """<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><DocumentProperties><Title>SECRET</Title>
<Author>SECRET</Author></DocumentProperties><Worksheet ss:Name="Toys"><Table>
<Row><Cell><Data>Number</Data></Cell><Cell><Data>Maker</Data></Cell><Cell><Data>Title</Data></Cell></Row>
<Row><Cell><Data>T.1</Data></Cell><Cell ss:Index="3"><Data>Top</Data></Cell></Row>
</Table></Worksheet></Workbook>""",
        {"number": "T.1", "title": "Top", "maker": ""},
    ),
    "a printed report": (
        "Number,Title,Maker,Date\nT.1,Top,Alder Press,1880\nNumber,Title,Maker,Date\nT.2,Hoop,,\n"
        "Total: 2 records,,,\n",
        TOP,
        {"number": "T.2"},
    ),
    "a total under the database's ids": (
        "ObjectID,ObjectNumber,Title,DateBegin\n55,T.1,Top,1880\nTotal,,,1880\n",
        {"number": "T.1"},
    ),
    "an owner who cannot be told from the maker": (
        "Number,Title,Maker,Role\nT.1,Top,Alder Press|SECRET,donor\n",
        {"maker": ""},
    ),
    "a maker's name in two columns": (
        "Accession No.,Title,Maker first name,Maker surname,Maker birth date,Donor name,Year\n"
        "T.1,Top,Ann,Birch,1801,SECRET,1880\n",
        TOP | {"maker": "Ann Birch"},
    ),
    "errors saved as text": (
        "Number,Title,Maker,Date,Place\nT.1,Top,#NAME?,########,#REF!\n",
        TOP | {"maker": "", "date": "", "place": ""},
    ),
    "IIIF 2, with markup and languages": (
        {
            "@context": "http://iiif.io/api/presentation/2/context.json",
            "@id": "https://a.example/m",
            "@type": "sc:Manifest",
            "label": [{"@value": "Top", "@language": "en"}, {"@value": "Toupie", "@language": "fr"}],
            "metadata": [
                {"label": "Shelfmark", "value": "T.1"},
                {"label": "Creator(s)", "value": ["<a href='https://a.example/9'>Alder Press</a>"]},
                {"label": "Date Statement", "value": "1880"},
                {"label": "Record Created", "value": "2015-01-01"},
            ],
            "sequences": [{"canvases": [{"label": "SECRET"}]}],
        },
        TOP | {"fr": "Toupie"},
    ),
    "LIDO, with an internal note and a sitter": (
        lido(
            '<objectDescriptionWrap><objectDescriptionSet l:type="internal note"><descriptiveNoteValue>SECRET'
            "</descriptiveNoteValue></objectDescriptionSet><objectDescriptionSet><descriptiveNoteValue>"
            "It spins.</descriptiveNoteValue></objectDescriptionSet></objectDescriptionWrap>",
            actor("Alder Press", "maker")
            + actor("Ann Birch", "commissioner")
            + "<eventDate><date><earliestDate>-0450</earliestDate><latestDate>-0400</latestDate></date>"
            "</eventDate>",
        ),
        {"maker": "Alder Press; Ann Birch (commissioner)", "text": "It spins.", "years": (-450, -400)},
    ),
    "Linked Art, attributed": (
        linked_art(
            produced_by={
                "type": "Production",
                "attributed_by": [
                    {
                        "type": "AttributeAssignment",
                        "classified_as": [{"id": aat(300404272)[0]["id"], "_label": "Possibly By"}],
                        "assigned": [{"type": "Production", "carried_out_by": [{"_label": "Ann Birch"}]}],
                    }
                ],
                "timespan": {
                    "begin_of_the_begin": "1880-01-01T00:00:00Z",
                    "end_of_the_end": "1880-12-31T23:59:59Z",
                },
            }
        ),
        TOP | {"maker": "Ann Birch (possibly by)", "date": "", "years": (1880, 1880)},
    ),
    "DSpace, named values": (
        [
            {
                "uuid": "5f0c",
                "metadata": [
                    {"key": "dc.title", "value": "Top", "language": "en"},
                    {"key": "dc.title", "value": "Toupie", "language": "fr"},
                    {"key": "dc.identifier", "value": "T.1", "language": None},
                    {"key": "dc.creator", "value": "Alder Press", "language": None},
                    {"key": "dc.date.accessioned", "value": "2019-05-01", "language": None},
                    {"key": "dc.date.created", "value": "1880", "language": None},
                ],
            }
        ],
        TOP | {"fr": "Toupie"},
    ),
    "XML of named values": (
        "<items><item>"
        + "".join(f"<field><name>{name}</name><value>{text}</value></field>" for name, text in TOP.items())
        + "</item></items>",
        TOP,
    ),
    "JSON of columns and rows": (
        {"columns": list(TOP), "rows": [list(TOP.values()), ["T.2", "Hoop", None, 1900]]},
        TOP,
        {"number": "T.2", "maker": "", "date": "1900"},
    ),
    "JSON of a sheet's cells": ({"range": "A1:D2", "values": [list(TOP), list(TOP.values())]}, TOP),
    "people in several roles": (
        "Object Number,Title,Artist Role,Artist Prefix,Artist Display Name,Object Date\n"
        "T.1,Top,Maker|Artist|Former owner,|After|,Alder Press|Ann Birch|SECRET,1880\n",
        TOP | {"maker": "Alder Press; Ann Birch (after)"},
    ),
    "the day that a record was typed": (
        "Number,Title,Created,Modified\nT.1,Top,2019-05-01,2020-01-01\n",
        {"title": "Top", "date": ""},
    ),
    "a header of two rows": (
        "Object,,Production,,Acquisition,\nNumber,Title,Maker,Date,Source,Date\n"
        "T.1,Top,Alder Press,1880,SECRET,1990\n",
        TOP,
    ),
    "a header of two rows, with the gift first": (
        "Object,,Acquisition,,,Production,\nNumber,Title,Date,Place,Description,Maker,Date\n"
        "T.1,Top,1990,SECRET,SECRET,Alder Press,1880\n",
        TOP,
    ),
    "a template's row of advice": (
        "Number,Title,Maker,Date\nRequired,Required,Optional,Optional\nT.1,Top,Alder Press,1880\n",
        TOP,
    ),
    "UTF-8 that was opened as Western and saved": (
        "Number,Title,Maker\nT.1,CafÃ© top,Annâ€™s Works\n",
        {"title": "Café top", "maker": "Ann’s Works"},
    ),
    "Czech, in Windows-1250": ("Number,Title\nT.1,Kůň\n".encode("cp1250"), {"title": "Kůň"}),
    "Polish, in Windows-1250": ("Number,Title\nT.1,Bąk\n".encode("cp1250"), {"title": "Bąk"}),
    "French, in Windows-1252": ("Number,Title\nT.1,Dé\n".encode("cp1252"), {"title": "Dé"}),
    "a price, in Windows-1252": ("Number,Title\nT.1,£5 ½d\n".encode("cp1252"), {"title": "£5 ½d"}),
    "Greek, in Windows-1253": ("Number,Title\nT.1,Σβούρα\n".encode("cp1253"), {"title": "Σβούρα"}),
    "MySQL's escapes": (
        'number,title,maker,date\n"T.1","The \\"Top\\", red","Alder Press",\\N\n',
        {"title": 'The "Top", red', "maker": "Alder Press", "date": ""},
    ),
    "lists written by Python": (
        "number,title,creator,date\nT.1,['Top'],\"['Alder Press', 'Birch Works']\",[1880?]\n",
        {"title": "Top", "maker": "Alder Press; Birch Works", "date": "[1880?]"},
    ),
    "ditto marks": (
        'Number,Title,Maker,Date\nT.1,Top,Alder Press,1880\nT.2,Hoop,ditto,""""\n',
        TOP,
        {"maker": "Alder Press", "date": "1880"},
    ),
    "a database's empty days": (
        "Number,Title,Date\nT.1,Top,0000-00-00\nT.2,Hoop,1880-00-00\nT.3,Kite,1880-03-04 00:00:00\n"
        "T.4,Ball,0\n",
        {"date": ""},
        {"date": "1880"},
        {"date": "1880-03-04"},
        {"date": ""},
    ),
    "Wikidata": (
        {
            "head": {"vars": ["item", "itemLabel", "inventoryNumber", "creatorLabel"]},
            "results": {
                "bindings": [
                    {
                        "item": {"type": "uri", "value": "https://data.example/entity/Q1"},
                        "itemLabel": {"xml:lang": "en", "type": "literal", "value": "Top"},
                        "inventoryNumber": {"type": "literal", "value": "T.1"},
                        "creatorLabel": {"xml:lang": "en", "type": "literal", "value": "Alder Press"},
                    }
                ]
            },
        },
        TOP | {"date": ""},
    ),
    "Axiell, sheet": (
        "priref;object_number;title;creator;creator.role;creator.qualifier;production.date.start;"
        "production.date.end;production.date.start.prec;acquisition.date\n"
        "5;T.1;Top;Alder Press;manufacturer;;1880;1880;;1990-01-02\n",
        TOP,
    ),
    "Modes, with a retailer and a donor": (
        """<Interchange><Object><ObjectIdentity><Number>T.1</Number></ObjectIdentity><Identification>
<ObjectName elementtype="simple name"><Keyword>toy</Keyword></ObjectName><Title>Top</Title></Identification>
<Production><Organisation><Role>manufacturer</Role><OrganisationName>Alder Press</OrganisationName>
</Organisation><Person><Role>retailer</Role><PersonName>Ann Birch</PersonName></Person>
<Place><PlaceName>Leeds</PlaceName></Place></Production><Acquisition><Person><PersonName>SECRET</PersonName>
</Person><Date>1990</Date></Acquisition></Object></Interchange>""",
        {"maker": "Alder Press; Ann Birch (retailer)", "place": "Leeds", "object_type": "toy", "date": ""},
    ),
    "MODS, with a donor": (
        """<mods><titleInfo><nonSort>The </nonSort><title>Top</title></titleInfo>
<name type="personal"><namePart>SECRET</namePart><role><roleTerm type="text">donor</roleTerm></role></name>
<name type="personal"><namePart>Birch, Ann</namePart><namePart type="date">1801-1899</namePart></name>
<identifier type="local">T.1</identifier></mods>""",
        {"number": "T.1", "title": "The Top", "maker": "Birch, Ann", "date": ""},
    ),
    "MODS, dated in two ways": (
        """<modsCollection><mods><titleInfo><title>Top</title></titleInfo><identifier>T.1</identifier>
<originInfo><place><placeTerm type="text">Leeds</placeTerm></place><dateIssued>1880</dateIssued></originInfo>
</mods><mods><titleInfo><title>Hoop</title></titleInfo><identifier>T.2</identifier>
<originInfo><dateCreated>1790</dateCreated></originInfo></mods></modsCollection>""",
        {"date": "1880", "place": "Leeds"},
        {"date": "1790"},
    ),
    "MARC": (
        """<collection><record><controlfield tag="001">T.1</controlfield>
<datafield tag="110" ind1="2"><subfield code="a">Alder Press,</subfield></datafield>
<datafield tag="245"><subfield code="a">Top /</subfield></datafield>
<datafield tag="264"><subfield code="a">Leeds :</subfield><subfield code="c">1880.</subfield></datafield>
<datafield tag="520"><subfield code="a">It spins.</subfield></datafield>
<datafield tag="541"><subfield code="a">SECRET</subfield></datafield></record></collection>""",
        TOP | {"place": "Leeds", "summary": "It spins."},
    ),
    "ids of linked records": (
        [
            {
                "Number": "T.1",
                "Title": "Top",
                "Maker": ["rec8116cdd76088af"],
                "Place": "Q39121",
                "Object type": "3f2504e0-4f89-41d3-9a0c-0305e82c3301",
            }
        ],
        {"number": "T.1", "maker": "", "place": "", "object_type": ""},
    ),
    "Omeka Classic, API": (
        [
            {
                "id": 4,
                "added": "2021-03-04T10:00:00+00:00",
                "item_type": {"id": 15, "name": "Physical Object"},
                "owner": {"id": 1, "name": "SECRET"},
                "element_texts": [
                    {"text": text, "element_set": {"name": "Dublin Core"}, "element": {"name": name}}
                    for name, text in zip(
                        ("Identifier", "Title", "Creator", "Date"), TOP.values(), strict=True
                    )
                ],
            }
        ],
        TOP,
    ),
    "PastPerfect, with a photograph among objects": (
        "OBJECTID,OBJNAME,TITLE,CREATOR,PHOTOGRAPHER,DATE,NOTES\n1990.4.1,Toy,Top,Alder Press,,1880,SECRET\n",
        TOP | {"number": "1990.4.1"},
    ),
    "Airtable": (
        {
            "records": [
                {"id": "rec1", "createdTime": "2021-03-04T10:00:00.000Z", "fields": TOP | {"Notes": "SECRET"}}
            ]
        },
        TOP,
    ),
    "Access, XML": (
        '<dataroot generated="2020-01-01T10:00:00"><Objects><Object_x0020_Number>T.1</Object_x0020_Number>'
        "<Title>Top</Title><Maker>Alder Press</Maker><Date_x0020_Made>1880</Date_x0020_Made>"
        "</Objects></dataroot>",
        TOP,
    ),
    "EAD": (
        """<ead><eadheader><eadid>F1</eadid></eadheader><archdesc><dsc>
<c level="item"><did><unitid>T.1</unitid><unittitle>Top</unittitle><unitdate>1880</unitdate>
<origination><corpname>Alder Press</corpname></origination></did></c>
<c level="item"><did><unitid>T.2</unitid><unittitle>Hoop</unittitle></did></c></dsc></archdesc></ead>""",
        TOP,
        {"number": "T.2"},
    ),
    "a person beside each object": (
        {"objects": [TOP | {"people": [{"name": "SECRET", "role": "Donor"}], "maker": None}]},
        {"title": "Top", "maker": ""},
    ),
    "people with their roles": (
        [
            {
                "objectnumber": "T.1",
                "title": "Top",
                "people": [{"name": "Alder Press", "role": "Artist"}, {"name": "SECRET", "role": "Donor"}],
            }
        ],
        {"maker": "Alder Press"},
    ),
    "an artist's dates beside the work's": (
        "Inventory no.,Title,Artist,Artist dates,Date acquired,Location\nT.1,Top,Ann,1801-1899,1990,SECRET\n",
        {"maker": "Ann", "date": ""},
    ),
    "capitals that only look garbled": (
        "Number,Title,Maker\nT.1,IRMÃ…,Â. Château\n",
        {"title": "IRMÃ…", "maker": "Â. Château"},
    ),
}
