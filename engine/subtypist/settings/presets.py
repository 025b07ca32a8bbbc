"""A whole analysis's settings, and those that the papers printed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from subtypist.errors import InputError
from subtypist.settings.analysis import METHOD_TITLES, DiscoverSettings, PrepareSettings
from subtypist.settings.option import refusal

GASTRIC = "elm-cc-gastric"


@dataclass(frozen=True)
class Settings:
    prepare: PrepareSettings = field(default_factory=PrepareSettings)
    discover: DiscoverSettings = field(default_factory=DiscoverSettings)

    @classmethod
    def preset(cls, method: str, *, as_published: bool = False) -> "Settings":
        """A method's defaults, or its paper's settings. Then `method` is any key of `PUBLISHED`."""
        if as_published and method in PUBLISHED:
            return PUBLISHED[method]
        plain = cls(discover=DiscoverSettings(method=method))
        if not as_published:
            return plain
        methods = (name for name in PUBLISHED if name in METHOD_TITLES)
        raise InputError(
            "",
            f"The papers give no settings for the method {method}.",
            f"Choose one of {', '.join(methods)} to run as published.",
            setting="method",
        )

    @property
    def published_as(self) -> str | None:
        """The key in `PUBLISHED` of these settings, whatever their seed, k and edits."""
        usual = DiscoverSettings()
        neutral = self.unedited._with(k=usual.k, seed=usual.seed)
        presets = (*PUBLISHED.items(), *_PUBLISHED_IN_FIRST_RELEASE.items())
        return next((name for name, preset in presets if preset == neutral), None)

    @property
    def as_published(self) -> bool:
        return self.published_as is not None

    @property
    def origin(self) -> str:
        """A title for where the subtypes come from."""
        title = METHOD_TITLES[self.discover.method]
        if self.discover.labels:
            title = f"clinical column {self.discover.labels}"
        elif self.as_published:
            title += " as published" + " for gastric cancer" * (self.published_as == GASTRIC)
        return f"{title}, edited by hand" if self.discover.edits else title

    @property
    def unedited(self) -> "Settings":
        return self._with(split=(), merge=())

    def splitting(self, key: str, parts: int) -> "Settings":
        return self._with(split=(*self.discover.split, f"{key}={parts}" if parts else key))

    def merging(self, one: str, other: str) -> "Settings":
        return self._with(merge=(*self.discover.merge, one, other))

    def _with(self, **discover: Any) -> "Settings":
        return replace(self, discover=replace(self.discover, **discover))

    def with_preset(self, method: str, *, as_published: bool) -> "Settings":
        """Start again from a preset, keeping the seed and the number of subtypes."""
        preset, own = self.preset(method, as_published=as_published), self.discover
        return replace(preset, discover=replace(preset.discover, k=own.k, seed=own.seed))

    def changed(self, values: Mapping[str, Any], *, as_published: bool = False) -> "Settings":
        """With these named settings, on top of the method's published ones if asked for. A
        "preset" among the values names the published ones itself."""
        base = self
        if values.get("preset") is not None:
            base = self.with_preset(_preset_named(values), as_published=True)
        elif as_published:
            method = DiscoverSettings(method="csiscn").changed(values).method
            base = self.with_preset(method, as_published=True)
        return Settings(base.prepare.changed(values), base.discover.changed(values))

    def changes(self) -> dict[str, object]:
        """The settings, other than k, the labels and edits, that depart from their preset."""
        preset = self.preset(self.discover.method)
        if self.as_published:
            preset = self.unedited._with(seed=preset.discover.seed)
        usual = vars(preset.prepare) | vars(preset.discover)
        chosen = vars(self.prepare) | vars(self.discover)
        changed = {name: value for name, value in chosen.items() if value != usual[name]}
        return {
            name: value
            for name, value in changed.items()
            if name not in ("k", "labels", "split", "merge")
        }


def _preset_named(values: Mapping[str, Any]) -> str:
    name = values["preset"]
    if not isinstance(name, str) or name not in PUBLISHED:
        raise refusal("The preset", name, f"one of {', '.join(PUBLISHED)}", "preset")
    own = PUBLISHED[name].discover
    if (method := own.changed(values).method) != own.method:
        problem = f"The preset {name} is for the method {own.method}, not {method}."
        raise InputError("", problem, "Leave one of the two out.", setting="preset")
    return name


_ALL_GENES_Z_SCORED = PrepareSettings(gene_filter="all", centre_patients=False, zscore=True)
_BY_MAD = PrepareSettings(gene_filter="mad", centre_patients=False)
_ONE_RUN_ON_EVERYONE = DiscoverSettings(
    merge_runs=False, sample_fraction=1.0, distance="euclidean", kmeans_starts=1
)
_SIGMA_GRID = replace(
    _ONE_RUN_ON_EVERYONE, runs=10, sigmas=(20.0, 30.0, 40.0, 50.0), relative_sigma=False
)
_THREE_NODES = replace(_ONE_RUN_ON_EVERYONE, method="elm-cc", hidden_nodes=3)
# A method's own name stands for its usual published settings.
PUBLISHED = {
    "csiscn": Settings(
        _ALL_GENES_Z_SCORED, replace(_SIGMA_GRID, method="csiscn", max_landmarks=5000)
    ),
    "elm-cc": Settings(_BY_MAD, _THREE_NODES),
    GASTRIC: Settings(replace(_BY_MAD, mad_threshold=1.0), _THREE_NODES),
    "consensus": Settings(
        _ALL_GENES_Z_SCORED,
        DiscoverSettings(method="consensus", runs=100, distance="pearson", linkage="average"),
    ),
    "spectral": Settings(
        _ALL_GENES_Z_SCORED, replace(_SIGMA_GRID, method="spectral", tune_sigma=True)
    ),
}
# 0.1.0 restarted k-means even as published. Its studies keep their title.
_PUBLISHED_IN_FIRST_RELEASE = {
    name: replace(preset, discover=replace(preset.discover, kmeans_starts=0))
    for name, preset in PUBLISHED.items()
    if name in ("csiscn", "elm-cc")
}
