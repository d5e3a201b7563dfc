"""The YAML files that describe the plugins and the pipelines."""

from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml
from nf_core.components.nfcore_component import NFCoreComponent
from nf_core.modules.lint.meta_yml import meta_yml
from project import ROOT

NEXTFLOW = ROOT / "plugin/nextflow"
FOLDERS = [NEXTFLOW, ROOT / "plugin/snakemake", ROOT / "pipelines"]
YAML_FILES = sorted(path for folder in FOLDERS for path in folder.rglob("*.y*ml"))
MODULES = sorted(path.parent for path in NEXTFLOW.glob("modules/*/*/main.nf"))

# nf-core's linter reads its schema from a clone of their modules. This stands in for it, so that no network is needed.
SCHEMA = {
    "required": ["name", "description", "keywords", "tools", "input", "output", "topics", "authors"],
    "properties": {
        "keywords": {"type": "array", "minItems": 3},
        "input": {"$ref": "#/$defs/channels"},
        "output": {"type": "object", "additionalProperties": {"$ref": "#/$defs/channels"}},
        "topics": {"type": "object", "additionalProperties": {"$ref": "#/$defs/channels"}},
    },
    "$defs": {
        "channels": {
            "type": ["array", "object"],
            "items": {"$ref": "#/$defs/channels"},
            "additionalProperties": {
                "type": "object",
                "required": ["type", "description"],
                "properties": {
                    "type": {"enum": ["map", "file", "string", "list", "eval"]},
                    "description": {"type": "string"},
                },
            },
        }
    },
}


def read_component(folder: Path, kind: str) -> NFCoreComponent:
    component = NFCoreComponent(folder.name, None, folder, "modules", NEXTFLOW, kind, remote_component=False)
    component.get_inputs_from_main_nf()
    component.get_outputs_from_main_nf()
    component.get_topics_from_main_nf()
    return component


@pytest.mark.parametrize("path", YAML_FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_file_is_valid_yaml(path: Path) -> None:
    assert isinstance(yaml.safe_load(path.read_text()), dict)


@pytest.mark.parametrize("folder", MODULES, ids=lambda folder: folder.name)
def test_nf_cores_linter_finds_that_meta_yml_describes_the_module(folder: Path) -> None:
    module = read_component(folder, "modules")
    module.container_from_main_nf = ""  # Or else the linter starts Nextflow to find an image that is in no registry.
    linter = SimpleNamespace(load_meta_schema=lambda: SCHEMA, modules_repo=SimpleNamespace(repo_path="pairwave"))
    meta_yml(linter, module)

    assert module.failed == []
    passed = {check for _, check, *_ in module.passed}
    assert passed >= {"meta_name", "correct_meta_inputs", "correct_meta_outputs", "correct_meta_topics"}


def test_meta_yml_describes_the_subworkflow() -> None:
    folder = NEXTFLOW / "subworkflows/pairwave_scatter"
    subworkflow = read_component(folder, "subworkflows")
    meta = yaml.safe_load((folder / "meta.yml").read_text())

    assert [name for entry in meta["input"] for name in entry] == subworkflow.inputs
    assert [name for entry in meta["output"] for name in entry] == subworkflow.outputs
