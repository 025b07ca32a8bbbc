import datetime
import gzip

import pytest

from subtypist.core.notices import caution
from subtypist.errors import InputError
from subtypist.readers import current_symbols, read_gene_list, read_gene_sets
from tests.readers.small_files import genes_of

PROBES = genes_of("1_at", "2_at", "3_at", "4_at")


@pytest.mark.parametrize(
    ("written", "symbol"),
    [
        ("ENSG00000141510.18", "TP53"),
        ("7157", "TP53"),
        ("TP53|7157", "TP53"),
        ("tp53", "TP53"),
        ("FAM46C", "TENT5C"),
        ("7-Sep", "SEPTIN7"),
        ("Mar-05", "MARCHF5"),
        ("1-Dec", "DELEC1"),
        ("1-Mar", "1-Mar"),
        ("AR", "AR"),  # Also an old name of two other genes.
        ("G1", "G1"),
        ("no such gene", "no such gene"),
    ],
)
def test_ids_become_current_symbols(written, symbol):
    assert current_symbols([written]) == [symbol]


def test_dates_in_a_workbook_are_repaired_or_pointed_out(files):
    dates = [[datetime.date(2024, month, 2), 1.5] for month in (9, 3)]
    cohort = files.load(files.workbook("a.xlsx", Data=[["gene", "A1"], ["TP53", 1], *dates]))
    assert cohort.expression.genes == ("TP53", "SEPTIN2", "2024-03-02")
    assert "2024-03-02" in cohort.notices[0].values["dates"]


def test_row_numbers_are_not_taken_for_entrez_ids(files):
    numbers = [str(number) for number in range(1, 11)]
    assert list(files.load(genes_of(*numbers)).expression.genes) == numbers
    assert files.load(genes_of(*numbers), id_type="entrez").expression.genes[0] == "A1BG"


def test_an_old_name_does_not_displace_a_gene_that_is_present(files):
    assert files.load(genes_of("TENT5C", "FAM46C")).expression.genes == ("TENT5C", "FAM46C")


@pytest.mark.parametrize(
    "platform",
    [
        "1_at,FAM46C\n2_at,HSPA6///HSPA7\n3_at,---\n",
        "Probe Set ID\tGene Symbol\tGene Title\n1_at\tTENT5C\tx\n2_at\tHSPA6\ty\n2_at\tHSPA7\tz\n",
        "#ID = probe\nID\tGB_ACC\tENTREZ_GENE_ID\n1_at\tU1\t54855\n2_at\tU2\t3310 /// 3311\n",
        "ID\tgene_assignment\n1_at\tNM_1 // FAM46C // x /// NM_2 // FAM46C // y\n3_at\t---\n",
    ],
)
def test_a_probe_has_a_gene_only_if_the_platform_gives_it_just_one(files, platform):
    assert files.load(PROBES, annotation=platform).expression.genes == ("TENT5C", "", "", "")


def test_numbered_probes_take_genes_from_the_tables_own_symbols(files):
    cohort = files.load("ID,Gene Symbol,aa,bb\n7892501,FAM46C,1,2\n7892502,,3,4\n")
    assert (cohort.expression.features, cohort.expression.genes) == (
        ("7892501", "7892502"),
        ("TENT5C", ""),
    )


def test_probes_without_a_platform_are_kept_with_advice(files):
    cohort = files.load(PROBES)
    assert cohort.expression.genes == cohort.expression.features
    assert cohort.notices == (caution("probe ids", file="values.txt"),)


def test_the_wrong_platform_is_refused(files):
    assert "none of the IDs" in str(files.refusal(PROBES, (), "ILMN_1,TP53\nILMN_2,MYC\n"))


@pytest.mark.parametrize(
    "text",
    ["TP53\nFAM46C\n", "Gene symbol\r\ntp53\r\n\r\nFAM46C\r\nTP53", "TP53, FAM46C", "7157\n54855"],
)
def test_gene_lists_are_read_as_current_symbols(files, text):
    assert read_gene_list(files.write("list.txt", text)) == ("TP53", "TENT5C")


def test_gene_sets_are_read_as_current_symbols(files):
    sets = gzip.compress(b"ONE\tabout it\tTP53\tFAM46C\tTENT5C\t\nTWO\t\tMYC\n")
    expected = {"ONE": ("TP53", "TENT5C"), "TWO": ("MYC",)}
    assert read_gene_sets(files.write("sets.gmt.gz", sets)) == expected


@pytest.mark.parametrize("read", [read_gene_list, read_gene_sets])
def test_an_empty_file_of_genes_is_refused(files, read):
    with pytest.raises(InputError, match="names no genes"):
        read(files.write("empty.gmt", "\n"))
