"""A whole analysis's settings, and those that the papers printed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from subtypist.errors import InputError
from subtypist.settings.analysis import METHOD_TITLES, DiscoverSettings, PrepareSettings


@dataclass(frozen=True)
class Settings:
    prepare: PrepareSettings = field(default_factory=PrepareSettings)
    discover: DiscoverSettings = field(default_factory=DiscoverSettings)

    @classmethod
    def preset(cls, method: str, *, as_published: bool = False) -> "Settings":
        plain = cls(discover=DiscoverSettings(method=method))
        if not as_published:
            return plain
        if method not in PUBLISHED:
            raise InputError(
                "",
                f"The papers give no settings for the method {method}.",
                f"Choose one of {', '.join(PUBLISHED)} to run as published.",
                setting="method",
            )
        return PUBLISHED[method]

    @property
    def as_published(self) -> bool:
        """Whether these are a paper's settings, whatever the seed and the number of subtypes."""
        method, usual = self.discover.method, DiscoverSettings()
        neutral = replace(self, discover=replace(self.discover, k=usual.k, seed=usual.seed))
        return neutral == PUBLISHED.get(method)

    @property
    def origin(self) -> str:
        """A title for where the subtypes come from."""
        if self.discover.labels:
            return f"clinical column {self.discover.labels}"
        title = METHOD_TITLES[self.discover.method]
        return f"{title} as published" if self.as_published else title

    def with_preset(self, method: str, *, as_published: bool) -> "Settings":
        """Start again from a preset, keeping the seed and the number of subtypes."""
        preset, own = self.preset(method, as_published=as_published), self.discover
        return replace(preset, discover=replace(preset.discover, k=own.k, seed=own.seed))

    def changed(self, values: Mapping[str, Any], *, as_published: bool = False) -> "Settings":
        """With these named settings, on top of the method's published ones if asked for."""
        base = self
        if as_published:
            method = DiscoverSettings(method="csiscn").changed(values).method
            base = self.with_preset(method, as_published=True)
        return Settings(base.prepare.changed(values), base.discover.changed(values))

    def changes(self) -> dict[str, object]:
        """The settings, other than k and the labels, that depart from their preset."""
        preset = self.preset(self.discover.method, as_published=self.as_published)
        usual = vars(preset.prepare) | vars(preset.discover)
        chosen = vars(self.prepare) | vars(self.discover)
        changed = {name: value for name, value in chosen.items() if value != usual[name]}
        return {name: value for name, value in changed.items() if name not in ("k", "labels")}


_ALL_GENES_Z_SCORED = PrepareSettings(gene_filter="all", centre_patients=False, zscore=True)
_ONE_RUN_ON_EVERYONE = DiscoverSettings(merge_runs=False, sample_fraction=1.0, distance="euclidean")
PUBLISHED = {
    "csiscn": Settings(
        _ALL_GENES_Z_SCORED,
        replace(
            _ONE_RUN_ON_EVERYONE,
            method="csiscn",
            runs=10,
            sigmas=(20.0, 30.0, 40.0, 50.0),
            relative_sigma=False,
            max_landmarks=5000,
        ),
    ),
    "elm-cc": Settings(
        PrepareSettings(gene_filter="mad", centre_patients=False),
        replace(_ONE_RUN_ON_EVERYONE, method="elm-cc", hidden_nodes=3),
    ),
    "consensus": Settings(
        _ALL_GENES_Z_SCORED,
        DiscoverSettings(method="consensus", runs=100, distance="pearson", linkage="average"),
    ),
}
