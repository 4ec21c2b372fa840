# shellcheck shell=bash
# Installs what the demo, the tests and the benchmark need. Source it; each function says what it
# installs, and names what to install by hand where it cannot.

tools=${CLAIMPIN_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/claimpin/tools}

say() { printf 'setup: %s\n' "$*" >&2; }

# need_debian PACKAGE...
need_debian() {
    local package missing=() as_root=()
    if ! command -v dpkg-query >/dev/null; then
        say "this is not Debian; make sure that you have the equivalents of: $*"
        return 0
    fi
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "installing Debian packages: ${missing[*]}"
    ((EUID == 0)) || as_root=(sudo)
    # apt fails where another apt is at work, as under .ci/run, so each waits its turn.
    if ! "${as_root[@]}" flock /var/lib/apt apt-get update -qq >&2 ||
        ! "${as_root[@]}" flock /var/lib/apt env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null; then
        say "could not install them; run as root: apt-get install ${missing[*]}"
        return 1
    fi
}

# install_conda VARIABLE PROGRAM PACKAGE=VERSION PREFIX
install_conda() {
    local variable=$1 program=$2 package=$3 prefix=$4 installer
    [[ ! -x $prefix/bin/$program ]] || return 0
    if ! installer=$(command -v micromamba || command -v conda); then
        say "$package is missing: install micromamba or conda, or set $variable to its $program"
        return 1
    fi
    say "installing $package from conda-forge into $prefix"
    if ! "$installer" create -q -y -p "$prefix" --override-channels -c conda-forge "$package" >&2; then
        say "could not install $package: set $variable to its $program"
        return 1
    fi
}

# need_conda VARIABLE PROGRAM PACKAGE=VERSION PATTERN [VERSION_ARGUMENT...]
# Exports VARIABLE as the path of PROGRAM: the one that it already names, the one on PATH if its
# version output matches PATTERN, or conda-forge's. A suite whose program is missing says so.
need_conda() {
    local variable=$1 program=$2 package=$3 pattern=$4 found
    local prefix=$tools/${package/=/-}
    shift 4
    [[ -z ${!variable:-} ]] || return 0
    if found=$(command -v "$program") && [[ $("$found" "$@" 2>/dev/null) =~ $pattern ]]; then
        export "$variable=$found"
        return 0
    fi
    mkdir -p "$tools"
    {
        flock 9 # another run may be installing it
        install_conda "$variable" "$program" "$package" "$prefix" || return 0
    } 9<"$tools"
    export "$variable=$prefix/bin/$program"
}

need_build_tools() {
    need_debian gcc libc6-dev make cmake libyaml-dev libcjson-dev libsodium-dev
}

need_hosts() {
    need_conda HELM3 helm kubernetes-helm=3.19.0 '^v3\.19\.' version --short
    need_conda HELM4 helm kubernetes-helm=4.2.0 '^v4\.2\.' version --short
    need_conda KUSTOMIZE kustomize kustomize=5.8.1 '5\.8\.' version
}

need_flux() {
    need_debian git
    need_conda FLUX flux flux=2.8.8 'version 2\.8\.' --version
}

need_actionlint() {
    need_conda ACTIONLINT actionlint actionlint=1.7.12 '^1\.7\.' --version
}

need_kubectl() {
    need_conda KUBECTL kubectl kubernetes-client=1.34.3 'Version: v1\.34\.[0-9]+[[:space:]]' version --client
}

need_control_plane() {
    need_debian etcd-server openssl
    need_kubectl
    need_conda APISERVER_1_34 kube-apiserver kubernetes-server=1.34.3 'v1\.34\.3$' --version
    need_conda APISERVER_1_24 kube-apiserver kubernetes-server=1.24.3 'v1\.24\.3$' --version
}

need_yq() {
    need_conda YQ yq go-yq=4.53.2 'mikefarah.* v4\.53\.' --version
}

# Prints the release and the address of Debian's main archive, as apt knows them.
debian_archive() {
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --format '$(CODENAME) $(REPO_URI)' 'Label: Debian' 2>/dev/null | grep -v '^[^ ]*-'
}

# Exports DEBIAN_ROOT as a tar file of a minimal Debian, of this machine's release and from its mirror.
need_debian_root() {
    local release mirror folder
    [[ -z ${DEBIAN_ROOT:-} ]] || return 0
    if ! read -r release mirror < <(debian_archive || { flock /var/lib/apt apt-get update -qq >&2 && debian_archive; }); then
        say "apt knows no Debian mirror: set DEBIAN_ROOT to a tar file of a minimal Debian"
        return 0
    fi
    if [[ ! -f $tools/debian-$release.tar ]]; then
        need_debian debootstrap
        say "making a minimal Debian $release in $tools"
        mkdir -p "$tools"
        folder=$(mktemp -d "$tools/debootstrap.XXXXXX")
        # debootstrap cannot read apt's lists of mirrors, and has a default of its own.
        [[ $mirror != mirror* ]] || mirror=
        if debootstrap --variant=minbase "$release" "$folder/root" ${mirror:+"$mirror"} >"$folder/log" 2>&1 &&
            tar -C "$folder/root" --exclude='*.deb' --one-file-system -cf "$folder/root.tar" .; then
            mv "$folder/root.tar" "$tools/debian-$release.tar"
        else
            say "could not make it: $(tail -n 3 "$folder/log")"
        fi
        rm -rf --one-file-system "$folder"
    fi
    [[ ! -f $tools/debian-$release.tar ]] || export DEBIAN_ROOT=$tools/debian-$release.tar
}

need_packaging() {
    need_debian dpkg-dev file mandoc zsh fish
    need_kubectl
    ((EUID == 0)) || return 0 # the tests in containers say that they need root
    need_debian buildah
    need_debian_root
}
