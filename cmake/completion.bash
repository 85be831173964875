# shellcheck shell=bash
# Completion for tourney. Commands, flags and their choices come from the program's own help.

_tourney() {
  local program=${1/#\~/$HOME} word=$2 previous=$3 command='' help choices='' i
  for ((i = 1; i < COMP_CWORD; i++)); do
    case ${COMP_WORDS[i]} in
      --) return ;;
      --db) ((i += 1)) ;;
      -*) ;;
      *) command=${command:-${COMP_WORDS[i]}} ;;
    esac
  done
  help=$("$program" ${command:+"$command"} --help 2>/dev/null)

  # The name of the value that the previous flag takes: FILE, or table|csv|json.
  local value='' takes_value=$'\n'"  ([^ ]+,)?$previous(,[^ ]+)? ([^[:space:]]+)"
  [[ $previous == -* && $help =~ $takes_value ]] && value=${BASH_REMATCH[3]}

  if [[ $value ]]; then
    [[ $value == *'|'* ]] && choices=${value//|/ }
  elif [[ $word == -* ]]; then
    choices=$(grep -oE '^  -[^ ]+' <<<"$help" | grep -oE -- '--[a-z0-9-]+')
  elif [[ -z $command ]]; then
    choices=$(grep -oE '^  [a-z][a-z-]*' <<<"$help")
  elif [[ $command == new && $previous == new ]]; then
    choices=$(grep -oE '^  WHAT [^ ]+' <<<"$help" | cut -d ' ' -f 4 | tr '|' ' ')
  elif [[ $help =~ Usage:.*GAME && ($previous == "$command" || $command == new) ]]; then
    choices=$("$program" games --format csv 2>/dev/null | tail -n +2 | cut -d , -f 1 | uniq)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# With nothing to offer, bash completes file names.
complete -o default -F _tourney tourney
