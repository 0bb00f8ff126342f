# shellcheck shell=bash
# The program writes the script from its own table of commands.
eval "$(holdfast completion bash)"
