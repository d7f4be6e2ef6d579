#!/bin/sh
# Usage: check.sh deb|archive|go|wine...
# Installs Zeroset in a temporary folder, in each of those ways, and runs installed_test.go on it.
# The packages are those in dist, and go installs the last commit.
set -eu
cd "$(dirname "$0")/../.."
version=$(sed -n 's/^Version = "\(.*\)"/\1/p' FyneApp.toml)

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
work=$(mktemp -d)
root=$work/debian
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
finish() {
	[ ! -e "$WINEPREFIX" ] || wineserver -k || true
	[ ! -e "$root" ] || $as_root rm -rf "$root"
	rm -rf "$work"
}
trap finish EXIT
trap 'exit 1' HUP INT TERM
go test -c -o "$work/test" ./ui/internal/desktoptest

# try TESTS WORD...: the words are the command that runs the program.
try() {
	tests=$1 && shift
	"$work/test" -test.v -test.artifacts -test.outputdir dist -test.run "TestInstalled/$tests" -installed "$*"
}

# A root with nothing but apt shows whether the .deb names all that it needs.
by_deb() {
	# shellcheck disable=SC1091
	$as_root /usr/sbin/debootstrap --variant=minbase "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$root" >/dev/null
	inside() { $as_root chroot "$root" env DEBIAN_FRONTEND=noninteractive LC_ALL=C "$@"; }
	$as_root cp "dist/zeroset_${version}_$(dpkg --print-architecture).deb" "$root/zeroset.deb"
	inside apt-get install -y -qq -o Dpkg::Use-Pty=0 --no-install-recommends /zeroset.deb >/dev/null
	try . bwrap --die-with-parent --ro-bind "$root" / --dev /dev --proc /proc --bind /tmp /tmp /usr/bin/zeroset

	inside apt-get install -y -qq -o Dpkg::Use-Pty=0 --no-install-recommends shared-mime-info desktop-file-utils >/dev/null
	inside sh -ec 'desktop-file-validate /usr/share/applications/*zeroset.desktop
		grep "text/x-zeroset:\*.zs" /usr/share/mime/globs2
		grep "text/x-zeroset=.*zeroset.desktop" /usr/share/applications/mimeinfo.cache
		grep -c "Apache License" /usr/share/doc/zeroset/THIRD-PARTY.txt
		bash -c ". /usr/share/bash-completion/completions/zeroset && complete -p zeroset"'
}

by_archive() {
	tar -xf "dist/zeroset-$version-linux-$(go env GOARCH).tar.xz" -C "$work"
	HOME=$work/home make -sC "$work/zeroset" user-install
	rm -r "$work/zeroset"
	try . "$work/home/.local/bin/zeroset"
}

by_go() {
	git clone -q "file://$PWD" "$work/clone"
	(cd "$work/clone" && GOBIN=$work/bin go install .)
	rm -rf "$work/clone"
	try . "$work/bin/zeroset"
}

by_wine() {
	unzip -q "dist/zeroset-$version-windows-amd64.zip" -d "$work/windows"
	wineboot --init 2>/dev/null
	dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
	[ -e "$dll" ] || x86_64-w64-mingw32-gcc -shared scripts/package/prng.c -o "$dll" -ladvapi32
	wineserver --wait
	try '(version|picture|mesh)' wine "$work/windows/zeroset/zeroset.com"
	try window wine explorer /desktop=Zeroset,1240x760 "$work/windows/zeroset/zeroset.exe" # as a double click would
}

for way; do
	echo "Installed by $way:"
	"by_$way"
done
