"""Whether centiles hold for new infants, whether ICCs are pingouin's, and what both commands cost.

The large study's rows take the small one's poses in turn, each under a name of its own.
"""

import csv
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pingouin
from cohorts import COMMON
from measure import measure
from programs import KINFANT

POOL = 1000
REFERENCES = 12
REFERENCE_INFANTS = 150
AGE_BANDS = {"0 to 4 weeks": (0, 28), "8 to 12 weeks": (56, 84), "16 to 20 weeks": (112, 140)}


def kinfant(*arguments: str | int | Path) -> float:
    return measure([KINFANT, *map(str, arguments), *COMMON]).wall_s


def centiles_of_new_infants(folder: Path) -> None:
    """Each reference is of a random part of one pool, and the rest of the pool is placed on it."""
    size = ["--infants", str(POOL), "--seconds", "30", "--noise", "0.003", "--seed", "18"]
    kinfant("simulate", "-o", folder / "pool", *size, "--ages", "10", "--age-spread", 70)
    sheet = pd.read_csv(folder / "pool" / "cohort.csv", dtype=str)
    rng = np.random.default_rng(18)
    for index in range(REFERENCES):
        sheet[f"in_{index}"] = (rng.permutation(POOL) < REFERENCE_INFANTS).astype(int)
    sheet.to_csv(folder / "pool" / "sheet.csv", index=False)
    kinfant("batch", folder / "pool" / "sheet.csv", "-o", folder / "pool-study")
    tables = []
    for index in range(REFERENCES):
        outputs = ["-o", str(folder / "reference"), "--report", str(folder / "charts")]
        kinfant("reference", folder / "pool-study", *outputs, "--where", f"in_{index}=1")
        tables.append(pd.read_csv(folder / "charts" / "centiles.csv").query("in_reference == 0"))
    new = pd.concat(tables)
    print("  New infants below the 10th centile, and above the 90th (target: 6 to 14%)")
    for name, (youngest, oldest) in AGE_BANDS.items():
        band = new[new.age_days.between(youngest, oldest)]
        centiles = band.filter(regex="_centile$").drop(columns="deviation_centile")
        below, above = (centiles < 10).sum(), (centiles > 90).sum()
        counts = centiles.count()
        each = (below / counts)[counts > len(band) / 2]
        print(
            f"  {name:16}{below.sum() / counts.sum():7.1%}{above.sum() / counts.sum():7.1%}"
            f"   single measures {each.min():.1%} to {each.max():.1%},"
            f" {each.between(0.06, 0.14).sum()} of {len(each)} within;"
            f" deviation above the 90th {(band.deviation_centile.dropna() > 90).mean():.1%}"
        )


def against_pingouin(report: Path) -> None:
    ours = pd.read_csv(report / "reliability.csv").dropna(subset="icc")
    pairs = pd.read_csv(report / "pairs.csv")
    pingouin.options["round.column.CI95"] = None
    worst = np.zeros(4)
    for row in ours.itertuples():
        own = pairs[pairs.kind == row.kind]
        table = own.pivot(index="pair", columns="occasion", values=row.measure).dropna()
        long = table.melt(ignore_index=False).reset_index()
        theirs = pingouin.intraclass_corr(long, "pair", "occasion", "value").iloc[1]
        within = pingouin.anova(long, "value", "pair", detailed=True).MS.iloc[1]
        found = np.array([row.icc, row.low, row.high, row.sem])
        worst = np.maximum(worst, abs(found - [theirs.ICC, *theirs.CI95, np.sqrt(within)]))
    print(f"  Largest differences from pingouin in {len(ours)} rows: ", end="")
    print("ICC {:.0e}, its ends {:.0e} and {:.0e}, SEM {:.0e}".format(*worst))


def repeated(folder: Path, sheet: Path, times: int) -> Path:
    """A line break more at the end makes a file another, and is no work to read."""
    with sheet.open() as file:
        rows = list(csv.DictReader(file))
    folder.mkdir()
    lines = ["file,infant,age"]
    for copy in range(times):
        for row in rows:
            name = f"{copy}-{row['file']}"
            (folder / name).write_bytes((sheet.parent / row["file"]).read_bytes() + b"\n" * copy)
            lines.append(f"{name},{copy}-{row['infant']},{row['age']}")
    (folder / "sheet.csv").write_text("\n".join(lines) + "\n")
    return folder / "sheet.csv"


def costs(folder: Path, sheet: Path, name: str) -> None:
    study = folder / "timed"
    kinfant("batch", sheet, "-o", study)
    reliability_s = kinfant("reliability", study, "-o", folder / "reliability")
    reference_s = kinfant("reference", study, "-o", folder / "reference")
    print(f"  {name}: reliability {reliability_s:.1f} s, reference {reference_s:.1f} s", flush=True)
    shutil.rmtree(study)


def run(folder: Path) -> None:
    centiles_of_new_infants(folder)
    visits = ["--infants", "200", "--ages", "10,10+3", "--age-spread", "60", "--noise", "0.003"]
    kinfant("simulate", "-o", folder / "long", *visits, "--seconds", 180)
    costs(folder, folder / "long" / "cohort.csv", "400 of 3 minutes (target: under 60 s each)")
    against_pingouin(folder / "reliability")
    kinfant("simulate", "-o", folder / "short", *visits, "--seconds", 30)
    costs(folder, folder / "short" / "cohort.csv", "400 of 30 s")
    many = repeated(folder / "many", folder / "short" / "cohort.csv", 10)
    costs(folder, many, "4,000 of 30 s (target: 10 times as long)")
