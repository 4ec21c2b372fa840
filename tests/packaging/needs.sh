# shellcheck shell=bash
need_hosts
need_flux
need_packaging
