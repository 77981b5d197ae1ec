#include "common/price/options.h"

#include "common/base/buffer.h"

const char *pointer_to_entry(const char *map, const char *key)
{
    Buffer pointer = {0};
    buffer_add_format(&pointer, "%s/", map);
    for (const char *at = key; *at; at++) {
        if (*at == '~' || *at == '/')
            buffer_add_text(&pointer, *at == '~' ? "~0" : "~1");
        else
            buffer_add_char(&pointer, *at);
    }
    return buffer_text(&pointer);
}

const OptionValues *sheet_option(const PriceSheet *sheet, const char *name)
{
    for (size_t i = 0; i < sheet->n_options; i++) {
        if (text_equal(sheet->options[i]->key, name))
            return sheet->options[i]->value;
    }
    return NULL;
}

const OptionEffect *option_effect(const OptionValues *option, const char *value)
{
    for (size_t i = 0; option && i < option->n_values; i++) {
        if (text_equal(option->values[i]->key, value))
            return option->values[i]->value;
    }
    return NULL;
}

static const char *chosen_value(const QuoteLine *quoted, const char *name)
{
    const Line *line = quoted->line;
    for (size_t i = 0; i < line->n_options; i++) {
        if (text_equal(line->options[i]->key, name))
            return line->options[i]->value;
    }
    for (size_t i = 0; i < quoted->n_default_options; i++) {
        if (text_equal(quoted->default_options[i]->key, name))
            return quoted->default_options[i]->value;
    }
    return NULL;
}

static const char *some_values(const OptionValues *option)
{
    enum {
        MOST_NAMED = 12
    };
    Buffer names = {0};
    for (size_t i = 0; i < option->n_values && i < MOST_NAMED; i++)
        buffer_add_format(&names, "%s%s", i ? ", " : "", option->values[i]->key);
    if (option->n_values > MOST_NAMED)
        buffer_add_text(&names, " and others");
    return buffer_text(&names);
}

static const Problem *choose(const PriceSheet *sheet, const char *name, const char *value,
                             Choice *choice)
{
    const OptionValues *option = sheet_option(sheet, name);
    if (!option)
        return problem_in_field(pointer_to_entry("/options", name),
                                "This product has no option \"%s\".", name);

    const OptionEffect *effect = option_effect(option, value);
    if (!effect)
        return problem_in_field(pointer_to_entry("/options", name),
                                "\"%s\" is not a value of \"%s\", which has %s.", value, name,
                                some_values(option));

    if (effect->has_factor)
        APPEND(choice, factors, effect->factor);
    choice->add += effect->add;
    choice->setup += effect->setup;
    return NULL;
}

static const Problem *choose_defaults(const PriceSheet *sheet, QuoteLine *quoted, Choice *choice)
{
    for (size_t i = 0; i < sheet->n_defaults; i++) {
        const PriceSheet__DefaultsEntry *fallback = sheet->defaults[i];
        if (chosen_value(quoted, fallback->key))
            continue;

        const Problem *problem = choose(sheet, fallback->key, fallback->value, choice);
        if (problem)
            return problem;

        QuoteLine__DefaultOptionsEntry *taken =
            message_new(&quote_line__default_options_entry__descriptor);
        taken->key = fallback->key;
        taken->value = fallback->value;
        APPEND(quoted, default_options, taken);
    }
    return NULL;
}

static bool has_combination(const QuoteLine *quoted, const OptionCombination *combination)
{
    for (size_t i = 0; i < combination->n_options; i++) {
        const char *value = chosen_value(quoted, combination->options[i]->key);
        if (!value || !text_equal(value, combination->options[i]->value))
            return false;
    }
    return true;
}

static const Problem *refuse_combination(const OptionCombination *combination)
{
    Buffer values = {0};
    for (size_t i = 0; i < combination->n_options; i++)
        buffer_add_format(&values, "%s%s \"%s\"", i ? " with " : "", combination->options[i]->key,
                          combination->options[i]->value);
    return problem_in_field("/options", "This product does not come in %s.", buffer_text(&values));
}

static const Problem *check_whole_choice(const PriceSheet *sheet, const QuoteLine *quoted)
{
    for (size_t i = 0; i < sheet->n_required_options; i++) {
        const char *name = sheet->required_options[i];
        if (!chosen_value(quoted, name))
            return problem_in_field(pointer_to_entry("/options", name),
                                    "Choose a value for \"%s\".", name);
    }
    for (size_t i = 0; i < sheet->n_forbidden; i++) {
        if (has_combination(quoted, sheet->forbidden[i]))
            return refuse_combination(sheet->forbidden[i]);
    }
    return NULL;
}

const Problem *options_choose(const PriceSheet *sheet, QuoteLine *quoted, Choice *choice)
{
    *choice = (Choice){0};
    const Line *line = quoted->line;
    for (size_t i = 0; i < line->n_options; i++) {
        const Problem *problem =
            choose(sheet, line->options[i]->key, line->options[i]->value, choice);
        if (problem)
            return problem;
    }

    const Problem *problem = choose_defaults(sheet, quoted, choice);
    return problem ? problem : check_whole_choice(sheet, quoted);
}

Line *line_with_defaults(const QuoteLine *quoted)
{
    Line *line = quoted->line ? message_copy(quoted->line) : line_new();
    Line__OptionsEntry **chosen = line->options;
    size_t chosen_count = line->n_options;
    line->n_options += quoted->n_default_options;
    line->options = NEW_ARRAY(Line__OptionsEntry *, line->n_options);
    for (size_t i = 0; i < chosen_count; i++)
        line->options[i] = chosen[i];
    for (size_t i = 0; i < quoted->n_default_options; i++) {
        Line__OptionsEntry *option = message_new(&line__options_entry__descriptor);
        option->key = quoted->default_options[i]->key;
        option->value = quoted->default_options[i]->value;
        line->options[chosen_count + i] = option;
    }
    return line;
}
