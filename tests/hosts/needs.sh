# shellcheck shell=bash
need_hosts
need_flux
need_kubectl
need_debian pre-commit
