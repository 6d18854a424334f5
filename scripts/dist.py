#!/usr/bin/env python3
"""Builds releases from what Maven has packaged. Only this machine's platform can be trained for a quick start."""

import argparse
import base64
import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "cli/target"
SUMMARY = "Native Pulumi providers for Consul and Proxmox VE"
PLUGINS = {"pulumi-resource-consul": "consul.jar", "pulumi-resource-proxmoxve": "proxmox.jar"}
# What only a developer or a desktop needs of a JDK.
UNUSED = ("include", "jmods", "man", "src.zip", "ct.sym", "fonts", "classes_*.jsa", "*awt*", "*splashscreen*", "*.lib")


@dataclass(frozen=True)
class Platform:
    """One platform, as Pulumi, conda-forge and pip name it."""

    os: str
    arch: str
    conda: str
    wheel: str

    def __str__(self) -> str:
        return f"{self.os}-{self.arch}"

    @property
    def windows(self) -> bool:
        return self.os == "windows"


PLATFORMS = [
    Platform("linux", "amd64", "linux-64", "manylinux_2_17_x86_64"),
    Platform("linux", "arm64", "linux-aarch64", "manylinux_2_17_aarch64"),
    Platform("darwin", "amd64", "osx-64", "macosx_11_0_x86_64"),
    Platform("darwin", "arm64", "osx-arm64", "macosx_11_0_arm64"),
    Platform("windows", "amd64", "win-64", "win_amd64"),
]
OWN = f"{sys.platform}-{'amd64' if platform.machine() == 'x86_64' else 'arm64'}"


def jdk_for(target: Platform) -> Path | None:
    tool = "jdk" if str(target) == OWN else f"jdk-{target.conda}"
    if subprocess.run([ROOT / "scripts/install-tools", tool], check=tool == "jdk").returncode != 0:
        return None
    if tool == "jdk" and (own := shutil.which(os.environ.get("RELEASE_JAVA", ""))):
        return Path(own).resolve().parent.parent
    return ROOT / ".tools" / tool / ("Library/lib/jvm" if target.windows else "lib/jvm")


def notices() -> str:
    """Maven's list of the libraries with their licences, and then the texts that their jars carry."""
    parts = [(TARGET / "THIRD-PARTY.txt").read_text(encoding="utf-8").strip()]
    parts.append("Where there is a Java runtime, its licences are in lib/runtime/legal.")
    carriers: dict[str, list[str]] = {}
    for jar in map(Path, (TARGET / "classpath").read_text(encoding="utf-8").split(os.pathsep)):
        with zipfile.ZipFile(jar) as archive:
            for name in archive.namelist():
                if re.fullmatch(r"(META-INF/)?(LICENSE|NOTICE)[^/]*", name):
                    carriers.setdefault(archive.read(name).decode(errors="replace").strip(), []).append(jar.name)
    parts += [f"===== {', '.join(jars)} =====\n\n{text}" for text, jars in carriers.items()]
    return "\n\n".join(parts) + "\n"


def lay_out(top: Path, target: Platform | None, jdk: Path | None) -> None:
    subprocess.run([ROOT / "scripts/assemble", top], check=True)
    if target and jdk:
        runtime = top / "lib/runtime"
        # Links become files, since Pulumi's installer, pip and npm take none.
        shutil.copytree(jdk, runtime, ignore=shutil.ignore_patterns(*UNUSED))
        for file in (runtime / "bin").iterdir():
            if file.is_file() and file.suffix != ".dll" and file.stem != "java":
                file.unlink()
        for file in (top / "bin").iterdir():
            if (file.suffix == ".cmd") != target.windows:
                file.unlink()
        if str(target) == OWN:
            # This tells the launchers that the runtime is new enough for Java's ahead-of-time cache.
            (runtime / "ahead-of-time").touch()
            subprocess.run([ROOT / "scripts/train", top], check=True)
    (top / "THIRD-PARTY.txt").write_text(notices(), encoding="utf-8")
    shutil.copy(ROOT / "README.md", top)
    shutil.copytree(ROOT / "docs", top / "docs")
    subprocess.run(["chmod", "-R", "u+w,a+rX", top], check=True)


def files_of(top: Path, prefix: str = "") -> dict[str, Path]:
    return {prefix + file.relative_to(top).as_posix(): file for file in sorted(top.rglob("*")) if file.is_file()}


@dataclass(frozen=True)
class Packer:
    """Writes one release's files. Each is given as the names inside it, with the files that they stand for."""

    out: Path
    stage: Path
    version: str
    level: int

    def tar(self, name: str, files: dict[str, Path]) -> None:
        with tarfile.open(self.out / name, "w:gz", compresslevel=self.level, dereference=True) as archive:
            for inside, file in files.items():
                entry = archive.gettarinfo(file, inside)
                entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
                with file.open("rb") as content:
                    archive.addfile(entry, content)

    def zip(self, name: str, files: dict[str, Path]) -> None:
        with zipfile.ZipFile(
            self.out / name, "w", zipfile.ZIP_DEFLATED, True, self.level, strict_timestamps=False
        ) as archive:
            for inside, file in files.items():
                archive.write(file, inside)

    def text(self, content: str, mode: int = 0o644) -> Path:
        file = self.stage / hashlib.sha256(content.encode()).hexdigest()
        file.write_bytes(content.encode())
        file.chmod(mode)
        return file

    def archive(self, top: Path, label: str) -> None:
        name = f"purlin-{self.version}-{label}"
        if label.startswith("windows"):
            self.zip(f"{name}.zip", files_of(top, f"{name}/"))
        else:
            self.tar(f"{name}.tar.gz", files_of(top, f"{name}/"))

    def plugins(self, top: Path, target: Platform) -> None:
        """What `pulumi plugin install --file` takes."""
        for plugin, jar in PLUGINS.items():
            version = subprocess.check_output([ROOT / "bin" / plugin, "--version"], text=True).strip()
            program = plugin + (".cmd" if target.windows else "")
            wanted = ("lib/runtime/", "lib/core.jar", "lib/java.options", f"lib/{jar}", f"lib/{plugin}.", "THIRD-PARTY")
            files = {name: file for name, file in files_of(top).items() if name.startswith(wanted)}
            self.tar(f"{plugin}-v{version}-{target}.tar.gz", {program: top / "bin" / program} | files)

    def wheel(self, top: Path, target: Platform) -> None:
        name = f"purlin-{self.version}"
        files = files_of(top, f"{name}.data/data/lib/purlin/")
        if target.windows:
            files[f"{name}.data/scripts/purlin.cmd"] = self.text('@"%~dp0..\\lib\\purlin\\bin\\purlin.cmd" %*\r\n')
        else:
            start = '#!/bin/sh\nexec "$(dirname "$(realpath "$0")")/../lib/purlin/bin/purlin" "$@"\n'
            files[f"{name}.data/scripts/purlin"] = self.text(start, 0o755)
        info = f"{name}.dist-info"
        tag = f"py3-none-{target.wheel}"
        files[f"{info}/METADATA"] = self.text(
            f"Metadata-Version: 2.1\nName: purlin\nVersion: {self.version}\nSummary: {SUMMARY}\n"
        )
        files[f"{info}/WHEEL"] = self.text(
            f"Wheel-Version: 1.0\nGenerator: purlin\nRoot-Is-Purelib: false\nTag: {tag}\n"
        )
        record = "".join(
            f"{inside},sha256={base64.urlsafe_b64encode(sha256(file)).decode().rstrip('=')},{file.stat().st_size}\n"
            for inside, file in files.items()
        )
        self.zip(f"{name}-{tag}.whl", files | {f"{info}/RECORD": self.text(f"{record}{info}/RECORD,,\n")})

    def npm(self, top: Path, target: Platform) -> None:
        """Each platform's has a name of its own, so that one lock file can list them all as optional."""
        package = {
            "name": f"purlin-{target}",
            "version": self.version,
            "description": SUMMARY,
            "bin": {"purlin": "bin/purlin.cmd" if target.windows else "bin/purlin"},
            "os": ["win32" if target.windows else target.os],
            "cpu": ["x64" if target.arch == "amd64" else target.arch],
        }
        files = {"package/package.json": self.text(json.dumps(package, indent=2))} | files_of(top, "package/")
        self.tar(f"purlin-{target}-{self.version}.tgz", files)


def sha256(file: Path) -> bytes:
    return hashlib.sha256(file.read_bytes()).digest()


def release(packer: Packer, targets: list[Platform]) -> None:
    lay_out(packer.stage / "any", None, None)
    packer.archive(packer.stage / "any", "any")
    for target in targets:
        jdk = jdk_for(target)
        if not jdk:
            print(f"No JDK could be had for {target}, so it has only the archive without a runtime.", file=sys.stderr)
            continue
        top = packer.stage / str(target)
        lay_out(top, target, jdk)
        packer.archive(top, str(target))
        packer.plugins(top, target)
        packer.wheel(top, target)
        packer.npm(top, target)
    sums = "".join(f"{sha256(file).hex()}  {name}\n" for name, file in files_of(packer.out).items())
    (packer.out / "SHA256SUMS").write_text(sums, encoding="utf-8")
    print(sums, end="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder to write into")
    parser.add_argument("--only", nargs="+", choices=["own", *map(str, PLATFORMS)], help="platforms; all by default")
    parser.add_argument("--unpacked", action="store_true", help="lay out this machine's release, and pack nothing")
    parser.add_argument("--level", type=int, default=6, help="of compression")
    given = parser.parse_args()
    given.folder.mkdir(parents=True)
    if given.unpacked:
        own = next(target for target in PLATFORMS if str(target) == OWN)
        lay_out(given.folder.resolve(), own, jdk_for(own))
        return
    properties = (TARGET / "maven-archiver/pom.properties").read_text(encoding="utf-8")
    version = re.findall(r"^version=(.+)$", properties, re.MULTILINE)[0]
    names = [OWN if name == "own" else name for name in given.only or map(str, PLATFORMS)]
    with tempfile.TemporaryDirectory() as stage:
        release(
            Packer(given.folder, Path(stage), version, given.level), [one for one in PLATFORMS if str(one) in names]
        )


if __name__ == "__main__":
    main()
