# shellcheck shell=bash
need_hosts
need_control_plane
