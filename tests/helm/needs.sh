# shellcheck shell=bash
need_hosts
need_control_plane
need_conda HELMFILE helmfile helmfile=1.5.2 ' 1\.5\.' --version
