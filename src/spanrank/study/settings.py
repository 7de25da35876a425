"""The workflow's settings: defaults, then the preset, then the user's, checked by the schema."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import jsonschema
import yaml

from spanrank.attacks.registry import ATTACKS
from spanrank.errors import SpanrankError
from spanrank.features.sets import groups_of, uses_states

Settings = dict[str, Any]

SOURCE_KEYS = ("downloads", "huggingface", "path", "attack", "moved")


def load_settings(root: Path, user: Mapping[str, Any]) -> Settings:
    """`root` holds config.yaml and its schema; `user` is from --config and --configfile."""
    defaults = yaml.load((root / "config.yaml").read_text("utf-8"), _LOADER)
    schema = yaml.load((root / "config.schema.yaml").read_text("utf-8"), _LOADER)
    user = _retyped(user, schema)
    presets = _merged(defaults.pop("presets"), user.pop("presets", {}))
    name = user.get("preset", defaults["preset"])
    if not isinstance(name, str) or name not in presets:
        raise SpanrankError(f'Config: preset is "{name}". Use one of: {", ".join(presets)}.')

    settings: Settings = _merged(_merged(defaults, presets[name]), user)
    if isinstance(user.get("readers"), dict):
        # The user's readers replace the preset's, which cost hours to run; data sets are added.
        settings["readers"] = {name: settings["readers"][name] for name in user["readers"]}
    for section, fallback in (("readers", "reader_defaults"), ("datasets", "dataset_defaults")):
        base = settings.pop(fallback)
        if isinstance(settings[section], dict):
            entries = settings[section].items()
            settings[section] = {k: _merged(base, v) for k, v in entries if v is not None}
    _validate(settings, schema)
    _check_references(settings)
    _check_fine_tuning(settings)
    settings["results_dir"] = settings["results_dir"] or f"results/{name}"
    return settings


_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def _merged(base: Any, update: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(update, Mapping)):
        return update
    if any(key in update for key in SOURCE_KEYS):  # A data set's new source replaces the old.
        base = {key: value for key, value in base.items() if key not in SOURCE_KEYS}
    return {**base, **{key: _merged(base.get(key), value) for key, value in update.items()}}


def _retyped(value: Any, schema: Mapping[str, Any]) -> Any:
    """Snakemake hands over nested command-line values as text; give them the schema's types."""
    if isinstance(value, Mapping):
        other = schema.get("additionalProperties") or {}
        known = schema.get("properties", {})
        return {key: _retyped(item, known.get(key, other)) for key, item in value.items()}
    if not isinstance(value, str) or "type" not in schema:
        return value
    types = schema["type"]
    if value in ("null", "None") and ("null" in types or "object" in types):
        return None
    if value.lower() in ("true", "false") and "boolean" in types:
        return value.lower() == "true"
    if re.fullmatch(r"-?\d+", value) and "integer" in types:
        return int(value)
    if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)(e-?\d+)?", value) and "number" in types:
        return float(value)
    return value


def _validate(settings: Settings, schema: Mapping[str, Any]) -> None:
    errors = jsonschema.Draft202012Validator(schema).iter_errors(settings)
    # A misspelt key also leaves a required one missing; the spelling is the better message.
    error = min(errors, key=lambda e: e.validator != "additionalProperties", default=None)
    if error is None:
        return
    path = [str(part) for part in error.absolute_path]
    if error.validator == "additionalProperties" and isinstance(error.schema, dict):
        known = list(error.schema["properties"])
        key = next(key for key in dict(error.instance) if key not in known)
        close = get_close_matches(key, known, 1)
        fix = f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(known)}."
        raise SpanrankError(f'Config: there is no setting "{".".join([*path, key])}". {fix}')
    raise SpanrankError(f"Config: {'.'.join(path)}: {error.message}. See config.yaml.")


def _check_references(settings: Settings) -> None:
    datasets = settings["datasets"]
    for name, entry in datasets.items():
        if sum(key in entry for key in SOURCE_KEYS) != 1:
            raise SpanrankError(
                f"Config: datasets.{name} needs exactly one of: {', '.join(SOURCE_KEYS)}."
            )
        if entry.get("attack", ATTACKS[0]) not in ATTACKS:
            raise SpanrankError(
                f'Config: datasets.{name}.attack is "{entry["attack"]}". '
                f"Use one of: {', '.join(ATTACKS)}."
            )
        if "moved" in entry and not datasets.get(entry["moved"]["from"], {}).get("addsent"):
            raise SpanrankError(
                f"Config: datasets.{name}.moved.from must name a data set with `addsent: true`."
            )
    original = datasets.get(settings["original"], {})
    if original.get("role") != "train" or "attack" in original or "moved" in original:
        raise SpanrankError(
            f'Config: original is "{settings["original"]}". Name an entry of datasets that is '
            "read from a source and has the role train."
        )
    paper = settings["paper"]
    for grid in ("manual_grid", "representation_grid", "splits_table"):
        for name in paper[grid]["datasets"] or ():
            if name not in datasets:
                raise SpanrankError(
                    f'Config: paper.{grid}.datasets names "{name}". '
                    f"Use some of: {', '.join(datasets)}."
                )
    for feature_set in paper["features"].values():
        groups_of(feature_set)
    for grid, has_states in (("manual_grid", False), ("representation_grid", True)):
        for feature_set in paper[grid]["feature_sets"]:
            if uses_states(feature_set) != has_states:
                raise SpanrankError(
                    f'Config: paper.{grid}.feature_sets has "{feature_set}". Sets with v, h or A '
                    "belong in representation_grid, and all others in manual_grid."
                )
    if (folder := settings["data_dir"]) and not Path(folder).is_dir():
        raise SpanrankError(f'Config: data_dir is "{folder}", which is not a folder.')


def _check_fine_tuning(settings: Settings) -> None:
    """Nothing that a reader learns from may be a set that it is scored on, or be made from one."""
    datasets = settings["datasets"]
    allowed = {name: entry for name, entry in datasets.items() if entry["role"] == "fine_tuning"}
    for name, entry in datasets.items():
        source = allowed.get(entry.get("of"))
        is_attack_to_learn = name in allowed and "attack" in entry
        if is_attack_to_learn != ("of" in entry) or (name in allowed and "moved" in entry):
            raise SpanrankError(
                f"Config: datasets.{name}: an attack for fine-tuning needs `role: fine_tuning` "
                "and `of`, the training set that it is made from. Other sets have no `of`."
            )
        if is_attack_to_learn and (source is None or "attack" in source):
            raise SpanrankError(
                f'Config: datasets.{name}.of is "{entry["of"]}". Name a data set that is read '
                "from a source and has the role fine_tuning."
            )
        if is_attack_to_learn and entry["hardest_of"] > 1:
            raise SpanrankError(
                f"Config: datasets.{name}.hardest_of needs a finished reader. Leave it at 1."
            )
    for reader, entry in settings["readers"].items():
        for name in entry["fine_tune"]["datasets"]:
            if name not in allowed:
                raise SpanrankError(
                    f'Config: readers.{reader}.fine_tune.datasets names "{name}". Name data sets '
                    "that have the role fine_tuning."
                )
