# shellcheck shell=bash
need_hosts
need_flux
need_actionlint
need_debian pre-commit
