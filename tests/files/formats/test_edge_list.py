import networkx as nx
import pytest
from network_files import links, read, workbook

from netsec_core import InputError

TRIANGLE = [("Ada", "Bo", 1.5), ("Bo", "Cy", 2.0), ("Ada", "Cy", 1250.25)]
ROWS = "Ada,Bo,1.5\nBo,Cy,2\nCy,Ada,1250.25\n"
CLEAN = "source,target,weight\n" + ROWS
RING = "Ada,Bo\nBo,Cy\nCy,Dee\nDee,Eve\nEve,Ada\n"

SAME_AS_CLEAN = {
    "clean": CLEAN,
    "no header": ROWS,
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned": "Ada   Bo  1.5\n Bo\tCy  2\nCy  Ada\t\t1250.25  # the strongest\n",
    "spaces and decimal commas": "Ada Bo 1,5\nBo Cy 2,0\nCy Ada 1250,25",
    "padded": CLEAN.replace(",", " , "),
    "German": "Ada;Bo;1,5\nBo;Cy;2\nCy;Ada;1.250,25\n",
    "thousands": CLEAN.replace("1250.25", '"1,250.25"'),
    "title and total": f"Our survey,,\n,,\n{CLEAN}Total,,1253.75\n,,\n",
    "details above": f"Exported,26 May\n\nwho,whom,Weight (kg)\n{ROWS}",
    "comments": f"# made by hand\n% twice\n{CLEAN}# the end, at last\n",
    "header in a comment": "#target source weight\nBo Ada 1.5\nCy Bo 2\nAda Cy 1250.25\n",
    "fenced": f"```csv\n{CLEAN}```\n",
    "Excel's hint": f"sep=,\n{CLEAN}",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "reversed": "Weight,Target,Source\n1.5,Bo,Ada\n2,Cy,Bo\n1250.25,Ada,Cy\n",
    "pandas index": ",a,b,count\n0,Ada,Bo,1.5\n1,Bo,Cy,2\n2,Cy,Ada,1250.25\n",
    "R's write.table": '"a" "b" "weight"\n"1" "Ada" "Bo" 1.5\n"2" "Bo" "Cy" 2\n"3" "Cy" "Ada" 1250.25\n',
    "twin headings": "kind,gene_a,gene_b,value\nx,Ada,Bo,1.5\ny,Bo,Cy,2\nx,Cy,Ada,1250.25\n",
    "joined files": CLEAN.replace("Cy,Ada", "source,target,weight\nCy,Ada"),
    "arrows": "Ada -> Bo 1.5\nBo -> Cy 2\nCy -> Ada 1250.25\n",
    "both ways": CLEAN + "Bo,Ada,1.5\nCy,Bo,2\nAda,Cy,1250.25\n",
    "NetworkX": "\n".join(nx.generate_edgelist(nx.DiGraph([("Ada", "Bo", {"weight": 1.5, "n": 1})])))
    + "\nBo Cy {'weight': np.float64(2.0)}\nCy Ada {'a': 'b c', 'weight': 1250.25}\n",
    "workbook": workbook(
        Notes=[["Read me"]],
        Links=[[], [None, "from", "to", "weight"], *([None, *link] for link in TRIANGLE)],
    ),
}


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_a_table_as_people_save_it_is_the_clean_one(form):
    assert links(SAME_AS_CLEAN[form]) == TRIANGLE


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("007,7\n7.0,NA\nNA,林小舟\n007,NA", ["007", "7", "7.0", "NA", "林小舟"]),
        ("Ada Lin,Bo Ek\nBo Ek,Cy Oh", ["Ada Lin", "Bo Ek", "Cy Oh"]),
        ('"Ada Lin" Bo\nBo "Cy, Jr"', ["Ada Lin", "Bo", "Cy, Jr"]),
        ("#art #film\n#film ada\nada #art", ["#art", "#film", "ada"]),
        ("source,target\n#art,ada\n% done,ada", ["#art", "ada", "% done"]),
        ("source,target\nsource,x\ntarget,x", ["source", "x", "target"]),
        ("node1,node2\nnode2,node3", ["node1", "node2", "node3"]),
        ("Zoe\u0308,Ada Lin\nZoë,Ada\u00a0Lin", ["Zoë", "Ada Lin"]),
        ('source,target\n\'=1+1," a "', ["=1+1", " a "]),
        ("% bip unweighted\n1 1\n1 2\n", ["L1", "R1", "R2"]),
        ("a b\n" * 20, ["a", "b"]),
        ("1 2\n2 3", ["1", "2", "3"]),
        ("1 2 3\n2 3 1\n3 1 2", ["1", "2", "3"]),
        ("mentor,student\n" + RING, ["Ada", "Bo", "Cy", "Dee", "Eve"]),
        (workbook(Links=[["from", "to"], [7, "007"], [7.5, 7]]), ["7", "007", "7.5"]),
    ],
)
def test_names_are_text_in_the_order_of_first_mention(text, names):
    assert read(text).network.names == names


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("source,target\n", "no links below the header on line 1"),
        ("Ada\nBo\n", "Line 1 has one column"),
        (CLEAN + "Ada,Dee,heavy\n", "Line 5: the weight 'heavy' is not a finite number"),
        (CLEAN + "Ada,Dee,inf\n", "Line 5: the weight 'inf'"),
        (CLEAN + "Ada,Dee,1,5\n", "Line 5 has 4 cells"),
        (CLEAN + 'Ada,"Dee,1\nBo,Dee,1\n', "Line 5: a quotation mark"),
        ("a;b;1,250\nb;c;2\n", "Line 1: the weight '1,250' may be 1250 or 1.25"),
        ("a;b;1,5\nb;c;2.5\n", "Line 2: the weight '2.5' does not fit the decimal comma"),
        ("Ada Lin Bo\nBo Cy\nCy Ada Lin\n", "Line 2 has 2 cells, but line 1 has 3"),
        ("Mentor,Student\n" + RING, "Line 1 .* may be a header or a link"),
        ("gene,drug,source\na,b,c\n", "Set the source and target options"),
        ("from,to,date\na,b,01/02/2024\nb,c,02/01/2024", "Line 2: .* day or the month first"),
        ("from,to,date\na,b,2024-02-01\nb,c,soon", "Line 3: the time 'soon'"),
        (CLEAN.replace("Cy,Ada", "Cé,Ada").encode("cp1252"), "Line 4 is not UTF-8"),
    ],
)
def test_a_broken_or_ambiguous_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=f"^file: .*{cause}"):
        read(text)


def test_options_settle_what_is_ambiguous():
    assert len(links("Mentor,Student\n" + RING, header=1)) == 5
    assert len(links("Mentor,Student\n" + RING, header=0)) == 6
    assert links("a;b;1,250", decimal="comma") == [("a", "b", 1.25)]
    assert links("a;b;1.250", decimal="comma") == [("a", "b", 1250)]
    assert links("a,1 b,2", separator="space") == [("a,1", "b,2", 1)]
    assert links("é\tb".encode("utf-16"), encoding="utf-16") == [("b", "é", 1)]
    assert links("gene,drug,source,n\na,b,c,4", source="Drug", target=3, weight="n") == [("b", "c", 4)]
    assert links(CLEAN, weight="none")[0] == ("Ada", "Bo", 1)
    assert links(workbook(One=[["a", "b"]], Two=[["c", "d"]]), sheet="two") == [("c", "d", 1)]
    with pytest.raises(InputError, match=r"no column 'size'\. The file has 'source', 'target', 'weight'"):
        read(CLEAN, weight="size")


@pytest.mark.parametrize(
    ("times", "options"),
    [
        ("30 4 200", {}),
        ("2024-01-02 2023-12-31 2024-01-02T10:00:00", {}),
        ("2024-01-01T09:00Z 2024-01-01T10:00+02:00 2024-01-01T08:00-03:00", {}),
        ("13/01/2024 02/01/2024 01/02/2024", {}),
        ("1/13/24 1/2/24 2/1/24", {}),
        ("01/02/2024 02/01/2024 01/03/2024", {"dates": "day-first"}),
        ("5 4 NA", {}),
    ],
)
def test_a_time_column_ages_the_links(times, options):
    text = "from,to,time\na,b,{}\nb,c,{}\nc,d,{}".format(*times.split())
    network = read(text, **options).network
    assert (network.ages, network.names) == ("time", ["a", "b", "c", "d"])
    assert network.links.tolist() == [[1, 2], [0, 1], [2, 3]]


def test_a_repeated_link_is_as_old_as_its_earliest_record():
    assert links("a b 1700000009\nb c 1700000005\nb a 1700000001") == [("a", "b", 1), ("b", "c", 1)]
    assert links("% asym positive\n1 2 3 20\n2 3 1 10\n2 1 4 30") == [("2", "3", 1), ("1", "2", 7)]


@pytest.mark.parametrize(
    ("above", "options", "weight"),
    [("", {}, 1), ("", {"directed": True}, 2), ("# Directed graph\n", {}, 2), ("% asym unweighted\n", {}, 2)],
)
def test_a_returned_link_weighs_two_only_in_a_directed_file(above, options, weight):
    assert links(above + "a b\nb a\na b\nb c", **options) == [("a", "b", weight), ("b", "c", 1)]


def test_the_report_tells_what_was_used_dropped_and_merged():
    text = "Survey\nfrom,to,weight,mood\na,b,1,x\nb,a,,x\nc,c,1,x\nd,,1,x\nA,b,1,x\n"
    assert str(read(text, "survey.csv", largest_component=True).report).splitlines() == [
        "survey.csv: edge list (CSV)",
        "  3 nodes, 2 links, 1 component.",
        "  The header is line 2.",
        "  Columns: source = 'from', target = 'to', weight = 'weight'; not used: 'mood'.",
        "  Dropped 1 self-loop.",
        "  Merged 1 repeated or opposite record.",
        "  Skipped 1 line above the table.",
        "  Dropped 1 row with only one node (line 6).",
        "  Names that are nearly the same stay apart, such as 'a', 'A'.",
        "  Took 1 missing weight as 1 (first: line 4).",
        "  Kept the largest component, and left out 1 node.",
    ]


@pytest.mark.parametrize("twins", [("7", "7.0"), ("100000", "1e+05"), ("O'Neil", "O’Neil")])
def test_near_twins_stay_apart_and_are_reported(twins):
    reading = read("source,target\n{},x\ny,{}\n".format(*twins))
    assert reading.network.nodes == 4
    assert "nearly the same" in reading.report.notes[0]
