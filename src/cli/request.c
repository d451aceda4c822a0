#include "request.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <flint/flint.h>

#include "messages.h"
#include "nearest.h"
#include "options.h"
#include "size.h"

static bool take_command(cli_request *request, const char *word)
{
    cli_nearest search = {.typed = word, .length = strlen(word)};
    for (const cli_command *command = cli_commands; command->name; command++) {
        if (strcmp(word, command->name) == 0) {
            request->command = command;
            return true;
        }
        cli_nearest_offer(&search, command->name);
    }
    cli_error("unknown command '%s'", word);
    if (search.best)
        cli_hint("did you mean '%s'?", search.best);
    else if (access(word, F_OK) == 0)
        cli_hint("a command comes first, as in: raygyro %s %s", cli_commands->name, word);
    else
        cli_hint("'raygyro --help' lists the commands");
    return false;
}

static bool take_model(cli_request *request, const char *word, bool is_text)
{
    const char *earlier = request->path_count ? request->paths[0] : request->model_text;
    bool takes_many = !is_text && !request->model_text && !request->command->run;
    if (earlier && !takes_many) {
        cli_error("more than one model: '%s' and '%s'", earlier, word);
        cli_hint("give one file, or one -e with its whole text in quotes");
        return false;
    }
    *(is_text ? &request->model_text : &request->paths[request->path_count++]) = word;
    return true;
}

static bool take_operand(cli_request *request, const char *word)
{
    if (request->command)
        return take_model(request, word, false);
    if (strcmp(word, "help") != 0)
        return take_command(request, word);
    request->help = true;
    return true;
}

static bool take_max_memory(cli_request *request, const char *value)
{
    request->max_memory = cli_size_parse(value);
    if (request->max_memory)
        return true;
    cli_error("'%s' is not a size for --max-memory", value);
    cli_hint("write a positive number with K, M, G or T, such as 500M or 1.5G");
    return false;
}

static bool apply(cli_request *request, const cli_option *option, const char *value)
{
    request->given |= 1UL << (option - cli_options);
    switch (option->role) {
    case CLI_FOR_LIBRARY:
        request->settings[request->setting_count++] = (cli_setting){option->name, value};
        break;
    case CLI_EXPRESSION:
        return take_model(request, value, true);
    case CLI_AT:
        if (request->at) {
            cli_error("--at is given twice");
            cli_hint("write one, with commas: --at '%s, %s'", request->at, value);
            return false;
        }
        request->at = value;
        break;
    case CLI_FORMAT:
        request->format = value;
        break;
    case CLI_OUTPUT:
        request->output_path = value;
        break;
    case CLI_MAX_MEMORY:
        return take_max_memory(request, value);
    case CLI_HELP:
        request->help = true;
        break;
    case CLI_VERSION:
        request->version = true;
        break;
    }
    return true;
}

static void refuse_option(const char *word)
{
    const char *name = word + strspn(word, "-");
    cli_nearest search = {.typed = name, .length = strcspn(name, "=")};
    for (const cli_option *option = cli_options; option->name; option++)
        cli_nearest_offer(&search, option->name);
    cli_error("unknown option '%s'", word);
    if (search.best)
        cli_hint("did you mean '--%s'?", search.best);
    else if (strpbrk(word, "*^+(["))
        cli_hint("to give the model as text, write -e '%s'", word);
    else
        cli_hint("'raygyro --help' lists the options");
}

/* Finds the option in "--name", "--name=value", "-n" or "-nvalue"; `value` is NULL if absent. */
static const cli_option *find_option(const char *word, const char **value)
{
    for (const cli_option *option = cli_options; option->name; option++) {
        if (word[1] == option->letter && (option->value || !word[2])) {
            *value = word[2] ? word + 2 : NULL;
            return option;
        }
        size_t length = strlen(option->name);
        if (word[1] == '-' && strcspn(word + 2, "=") == length &&
            strncmp(word + 2, option->name, length) == 0) {
            *value = word[2 + length] ? word + 3 + length : NULL;
            return option;
        }
    }
    return NULL;
}

/* Moves `cursor` on to the option's value, if that is the next word. */
static bool take_option(cli_request *request, char ***cursor)
{
    const char *word = **cursor;
    const char *value;
    const cli_option *option = find_option(word, &value);
    if (!option) {
        refuse_option(word);
        return false;
    }
    if (!option->value) {
        if (!value)
            return apply(request, option, "true");
        cli_error("--%s takes no value", option->name);
        return false;
    }
    if (!value)
        value = *++*cursor;
    if (value)
        return apply(request, option, value);
    cli_error("%s needs a value: %s %s", word, word, option->value);
    return false;
}

static bool options_suit_command(const cli_request *request)
{
    const char *command = request->command ? request->command->name : NULL;
    for (const cli_option *option = cli_options; option->name; option++) {
        if ((request->given >> (option - cli_options) & 1) && !cli_option_suits(option, command)) {
            cli_error("%s does not take --%s", command, option->name);
            cli_hint("that option is for %s", option->commands);
            return false;
        }
    }
    return true;
}

/* A wrong one is refused before the work, and not when the report is written. */
static bool format_suits_command(const cli_request *request)
{
    if (!request->format || !request->command)
        return true;
    char names[256] = "";
    const char *name;
    for (size_t k = 0; (name = cli_choice(request->command, "format", k)); k++) {
        if (strcmp(name, request->format) == 0)
            return true;
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", k ? ", " : "", name);
    }
    cli_error("%s has no format '%s'", request->command->name, request->format);
    cli_hint("its formats are %s", names);
    return false;
}

bool cli_request_parse(cli_request *request, int argc, char **argv)
{
    *request = (cli_request){.settings = flint_calloc((size_t)argc + 1, sizeof(cli_setting))};
    request->paths = flint_calloc((size_t)argc + 1, sizeof(char *));
    bool options_ended = false;
    for (char **cursor = argv + 1; cursor < argv + argc; cursor++) {
        const char *word = *cursor;
        bool is_option = !options_ended && word[0] == '-' && word[1];
        if (is_option && strcmp(word, "--") == 0)
            options_ended = true;
        else if (!(is_option ? take_option(request, &cursor) : take_operand(request, word)))
            return false;
    }
    return options_suit_command(request) && format_suits_command(request);
}

void cli_request_clear(cli_request *request)
{
    flint_free(request->settings);
    flint_free(request->paths);
}

raygyro_status cli_configure(raygyro_model *model, const cli_request *request)
{
    /* The library starts no thread unasked. */
    raygyro_status status = raygyro_model_option(model, "threads", "2");
    for (size_t k = 0; k < request->setting_count && status == RAYGYRO_OK; k++) {
        cli_setting setting = request->settings[k];
        status = cli_relay(model, raygyro_model_option(model, setting.name, setting.value));
    }
    /* check writes its findings itself. */
    if (status == RAYGYRO_OK && request->format && request->command->run)
        status = cli_relay(model, raygyro_model_option(model, "format", request->format));
    return status;
}
