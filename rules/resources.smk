# What a job asks of the machine or the cluster. No rule reruns when any of this changes.

SLURM = SETTINGS["slurm"]


def device_of_any_job(wildcards):
    return SETTINGS["device"]


def device_of_reader(wildcards):
    """ONNX Runtime reads on the CPU. An attack's variants are read by the first reader."""
    reader = READERS[wildcards.get("reader", PLAN.readers[0])]
    return SETTINGS["device"] if reader["backend"] == "torch" else "cpu"


def needs(*, mem_mb, minutes, device=lambda wildcards: "cpu", cards=lambda wildcards: 1):
    """Return a rule's resources. Memory and time grow with each attempt."""

    def by_device(on_gpu, otherwise=None):
        return lambda wildcards: on_gpu(wildcards) if device(wildcards) == "cuda" else otherwise

    first_memory = mem_mb if callable(mem_mb) else lambda wildcards: mem_mb
    resources = {
        "mem_mb": lambda wildcards, attempt: first_memory(wildcards) * attempt,
        "runtime": lambda wildcards, attempt: minutes * attempt,
        "device": device,
        "cards": cards,
        "gpu": by_device(cards),
        "gpu_model": by_device(lambda wildcards: SLURM["gpu_type"]),
        "slurm_partition": by_device(lambda wildcards: SLURM["gpu_partition"], SLURM["partition"]),
        "slurm_account": SLURM["account"],
    }
    return {name: value for name, value in resources.items() if value is not None}


def reader_environment(device):
    return lambda wildcards: str(
        ROOT / "envs" / ("reader-gpu.yaml" if device(wildcards) == "cuda" else "reader.yaml")
    )
