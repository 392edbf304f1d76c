#include "cli/command.h"
#include "lead/key.h"

static roundel_status keygen(const cli_arguments *arguments, roundel_error *error)
{
    return roundel_key_generate(arguments->operands[0], error);
}

const cli_command cli_keygen_command = {
    .name = "keygen",
    .summary = "Make the secret key of a group",
    .description = "Writes a new key to FILE, which only you can read. It never replaces a file.\n"
                   "Copy the key to every member: whoever has it can take the lease.",
    .examples = "roundel keygen /etc/roundel/backup.key",
    .operand = "FILE",
    .run = keygen,
};
