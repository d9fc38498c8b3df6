"""The comparison of methods as a figure."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from sabor.evaluation.significance import Comparison
from sabor.experiments.crossvalidation import Results

COLOURS = {"above": "#0072b2", "below": "#d55e00", "": "#333333"}
MARKERS = {"above": ">", "below": "<", "": "o"}
# No dates, so that the same results give the same file.
METADATA: dict[str, dict[str, None]] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


def plot_comparison(
    results: Mapping[str, Results], comparisons: Mapping[str, Comparison], path: Path
) -> None:
    """A panel for each measure: the folds, each method's mean, and the band of no difference."""
    figure = Figure(figsize=(10, 1.6 + 0.45 * len(results)), layout="constrained")
    panels = figure.subplots(1, len(comparisons), sharey=True)
    for axes, (measure, comparison) in zip(panels, comparisons.items(), strict=True):
        axes.axvspan(*comparison.limits, color="#e4e4e4")
        for place, method in enumerate(results.values()):
            values, standing = method.column(measure), comparison.standing(place)
            axes.plot(values, [place] * len(values), "|", color="#888888")
            axes.plot(
                comparison.means[place], place, MARKERS[standing], color=COLOURS[standing], ms=9
            )
        degrees = ", ".join(map(str, comparison.degrees))
        axes.set_title(
            f"{measure.capitalize()}\nF({degrees}) = {comparison.f:.1f}, p = {comparison.p:.2g}",
            fontsize=10,
        )
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(range(len(results)), list(results))
    panels[0].set_ylim(len(results) - 0.5, -0.5)
    figure.supxlabel(
        "Ticks are folds. A mean outside the band differs from the mean of all methods "
        "(joint error rate 0.05).",
        fontsize=9,
    )
    with rc_context({"svg.hashsalt": "sabor"}):
        figure.savefig(path, dpi=150, metadata=METADATA.get(path.suffix.lower()))
