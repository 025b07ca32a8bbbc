"""How the real window feels: python -m benchmarks.window (needs a display, such as Xvfb)"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
import pandas as pd
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.common import files, show, timed
from benchmarks.scale import atlas
from benchmarks.speed import COHORTS
from subtypist.core.software import preload
from subtypist.core.subtypes import Subtypes
from subtypist.figures.heatmap import heatmap_panels, patient_order
from subtypist.figures.marks import Figure
from subtypist_gui.app import collect_garbage_on_a_timer
from subtypist_gui.main_window import STEPS, MainWindow
from subtypist_gui.pages.discover import DiscoverPage

FIRST_PAINT = """
import os
from subtypist_gui.main_window import MainWindow
MainWindow.paintEvent = lambda *_: os._exit(0)
from subtypist_gui.app import run
run()
"""


def until(finished, action=lambda: None):
    """Act, and run the event loop: the seconds that it took, and the longest pause."""
    ticks, loop, timer = [perf_counter()], QEventLoop(), QTimer(interval=2)
    action()
    timer.setTimerType(Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: (ticks.append(perf_counter()), finished() and loop.quit()))
    timer.start()
    loop.exec()
    return ticks[-1] - ticks[0], np.diff(ticks).max()


def atlas_files(folder, patients=10_000, genes=20_000):
    cohort, _ = atlas(patients, genes)
    expression, clinical = Path(folder, "atlas.tsv"), Path(folder, "clinical.tsv")
    words = np.char.mod("%.2f", np.arange(3000) / 100).astype(object)
    with expression.open("w") as file:
        print("gene", *cohort.samples, sep="\t", file=file)
        for gene, values in zip(cohort.expression.genes, cohort.expression.values.T, strict=True):
            hundredths = (100 * values).clip(0, len(words) - 1).astype(int)
            print(gene, "\t".join(words[hundredths]), sep="\t", file=file)
    outcome = {"time": cohort.survival.time, "event": cohort.survival.event.astype(int)}
    pd.DataFrame({"sample": cohort.samples, **outcome}).to_csv(clinical, sep="\t", index=False)
    return expression, clinical


def session(paths):
    window = MainWindow()
    window.show()
    window.warm_up()
    preload()
    workspace, seconds = window.workspace, {}

    def idle():
        return not workspace.jobs.busy

    seconds["Drop the files, to ready"], reading = until(idle, lambda: window.open_files(paths))
    workspace.run()
    until(lambda: window.status.bar.value() > 20)
    seconds["Cancel"], _ = until(idle, workspace.jobs.cancel)
    seconds["Run, to curves on screen"], running = until(
        lambda: workspace.study.analysis, workspace.run
    )
    seconds["Longest pause during a job"] = max(reading, running, until(idle)[1])
    choose = partial(window.current.form.controls["k"].setValue, 6)
    seconds["Another k"], _ = until(lambda: workspace.study.analysis.subtyping.k == 6, choose)
    until(idle)
    switches = []
    for step in STEPS:
        switches.append(timed(lambda step=step: window.go_to(step).repaint())[1])
        until(idle)
    seconds["Slowest change of page"] = max(switches)
    window.studies.may_leave = lambda: True
    window.close()
    return seconds


def large_views():
    """Seconds for each action on a table of 50,000 rows and a heatmap of 10,000 patients."""
    window, rng = MainWindow(), np.random.default_rng(0)
    window.show()
    page, samples = window.go_to(DiscoverPage), [f"P{number}" for number in range(50_000)]
    labels, genes = rng.integers(4, size=10_000), [f"G{number}" for number in range(120)]
    order = patient_order(labels, rng.random(10_000))
    panels = heatmap_panels(
        rng.normal(size=(10_000, 120)), genes, samples, labels, order, Subtypes.numbered(4)
    )
    page.present(
        "Large views",
        figures={"heatmap": lambda: Figure("heatmap", "Heatmap", [[panel] for panel in panels])},
        tables={"Table": pd.DataFrame({"sample": samples, "confidence": rng.random(50_000)})},
    )
    until(lambda: True)
    table, heatmap = page.tables, page.figures.view.canvas.ci.getItem(1, 0)
    actions = {
        "scroll": lambda: table.view.verticalScrollBar().setValue(30_000),
        "sort": lambda: table.view.sortByColumn(0, Qt.SortOrder.DescendingOrder),
        "search": lambda: table.search.setText("P1"),
        "zoom": lambda: heatmap.vb.scaleBy((0.5, 0.5)),
    }
    seconds = {
        name: timed(lambda act=act: (act(), page.repaint()))[1] for name, act in actions.items()
    }
    window.close()
    return ", ".join(f"{name} {value:.3f} s" for name, value in seconds.items())


def main():
    launch = timed(subprocess.run, [sys.executable, "-c", FIRST_PAINT], check=True)[1]
    collect_garbage_on_a_timer(QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        cohorts = {name: files(name) for name in COHORTS} | {"10,000 x 20,000": atlas_files(folder)}
        table = pd.DataFrame({name: session(paths) for name, paths in cohorts.items()})
    table = table.map("{:.2f}".format)
    show(table.rename_axis("Seconds").reset_index(), f"Launch to first paint: {launch:.2f} s")
    print(f"\n50,000 rows and 10,000 patients: {large_views()}")


if __name__ == "__main__":
    main()
