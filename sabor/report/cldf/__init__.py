"""A CLDF dataset with the loans in a BorrowingTable: a new one, or a copy of the one read."""

from pathlib import Path

from sabor import __version__
from sabor._util.files import replacing_folder
from sabor.prediction import Analysis
from sabor.report.cldf.copy import copy_with_findings
from sabor.report.cldf.new import new_dataset
from sabor.report.overwriting import CLDF_METADATA, CLDF_PROGRAM
from sabor.report.summary import notices, provenance
from sabor.report.table import Table


def write(analysis: Analysis, path: Path) -> None:
    table, original = Table.of(analysis), analysis.wordlist.original
    with replacing_folder(path) as folder:
        if original and original.format == "CLDF":
            dataset = copy_with_findings(original.path, table, folder)
        else:
            dataset = new_dataset(table, folder)
        earlier = dataset.properties.get("prov:wasGeneratedBy", [])
        others = [
            program
            for program in (earlier if isinstance(earlier, list) else [earlier])
            if not (isinstance(program, dict) and program.get("dc:title") == CLDF_PROGRAM)
        ]
        ours = {
            "dc:title": CLDF_PROGRAM,
            "dc:description": __version__,
            "prov:used": [{"dc:title": k, "rdf:value": v} for k, v in provenance(analysis).items()],
            "rdfs:comment": notices(analysis),
        }
        dataset.properties["prov:wasGeneratedBy"] = [ours, *others]
        dataset.write_metadata(folder / CLDF_METADATA)
