# shellcheck shell=bash
need_hosts
need_flux
need_control_plane
need_actionlint
need_debian pre-commit jq
