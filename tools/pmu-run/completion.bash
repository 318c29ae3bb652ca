# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Bash completion for pmu-selftests. Options and machines come from its --help.

_pmu_selftests()
{
	local command=${1/#\~/$HOME} word=$2 option=$3 names=

	[ "$option" != = ] || option=${COMP_WORDS[COMP_CWORD - 2]}
	if [ "$option" = --machine ]; then
		names="all $("$command" --help | sed -n 's/^Machines: //p')"
	elif [[ $word == -* ]]; then
		names=$("$command" --help | grep -Eo '^  --[a-z-]+')
	fi
	mapfile -t COMPREPLY < <(compgen -P "${word%"${word##*,}"}" -W "$names" -- "${word##*,}")
}

complete -o default -F _pmu_selftests pmu-selftests
