{# What the steps' commands share, worked out once for all causes. #}
{% macro _command_parts(causes) %}
    {% set has_tests = causes | selectattr('resource_type', 'equalto', 'test') | list %}
    {% set unique_ids = graph.nodes.keys() | join('\n') | lower if has_tests else '' %}
    {{ return({
        'test_names': modules.re.findall('(?m)^test\\.[^.\\n]+\\.([^.\\n]+)', unique_ids),
        'options': hindsight._carried_options(),
        'with_vars': " (add the run's --vars)" if invocation_args_dict.vars else '',
    }) }}
{% endmacro %}


{% macro _next_step(row, message, patterns, commands) %}
    {% set category = row.category %}
    {% if category == 'database' %}
        {% set hint = hindsight._lost_column_hint(row, message, commands.run)
            or hindsight._database_hint(message | lower, patterns.database_kinds) %}
        {{ return(hint ~ 'The SQL is in ' ~ (row.compiled_path or row.file_path) ~ '.') }}

    {% elif category == 'test_failure' %}
        {{ return('See the rows' ~ commands.with_vars ~ ': ' ~ hindsight._inspect_command(row, commands)) }}

    {% elif category == 'unit_test_failure' %}
        {% set selection = hindsight._select_option([hindsight._unit_test_selector(row)]) %}
        {{ return(
            'Compare the expected rows in ' ~ row.file_path ~ ' with what the model gives' ~ commands.with_vars ~ ': '
            ~ hindsight._dbt_command('test', selection)
        ) }}

    {% elif category == 'stale_source' %}
        {{ return(
            'Check the job that loads ' ~ row.source_name ~ ', or its freshness limits in ' ~ row.file_path ~ '.'
        ) }}

    {% elif category == 'type_drift' and row.unique_id in hindsight._state('type changes') %}
        {{ return(hindsight._type_drift_step(row, commands)) }}

    {% elif category == 'dependency' %}
        {{ return(
            "Put -- depends_on: {{ ref('the_model') }} at the top of " ~ row.file_path
            ~ ' for each ref that is behind a condition. If the ref is plain, run again with --no-partial-parse.'
        ) }}

    {% elif category == 'compilation' %}
        {{ return(hindsight._compilation_step(row, message, commands)) }}
    {% endif %}
    {{ return('Check ' ~ row.file_path ~ ' and its config; logs/dbt.log has the whole error.') }}
{% endmacro %}


{% macro _inspect_command(row, commands) %}
    {% set is_plain = modules.re.match('[A-Za-z_]\\w*$', row.name) %}
    {% set test = row.name if is_plain and commands.test_names.count(row.name | lower) == 1 else row.unique_id %}
    {# The hindsight command sets this variable, so it is installed. #}
    {% if env_var('HINDSIGHT_COMMAND', '') %}
        {{ return(['hindsight inspect', hindsight._shell_word(test), commands.options] | select | join(' ')) }}
    {% endif %}

    {% set text = test if modules.re.match('[\\w.]+$', test) else tojson(test) %}
    {% set arguments = hindsight._shell_word('{test: ' ~ text ~ '}') %}
    {% set operation = 'dbt --no-write-json run-operation hindsight.inspect_test' %}
    {{ return([operation, '--args', arguments, commands.options] | select | join(' ')) }}
{% endmacro %}


{# It names the columns, since a microbatch model has no message that would. #}
{% macro _type_drift_step(row, commands) %}
    {% set changes = hindsight._state('type changes')[row.unique_id] %}
    {% set types = hindsight._list_text(changes | map(attribute='text') | list, 10) %}
    {% set casts = hindsight._list_text(changes | map(attribute='cast') | list, 10) %}
    {{ return([
        'These types differ: ' ~ types ~ '.' ~ hindsight._backup_sentence(row.backup_relation),
        "To keep the table's types, write " ~ casts ~ ' in ' ~ row.file_path ~ '.',
        hindsight._new_types_step(row, commands),
    ] | join(' ')) }}
{% endmacro %}


{% macro _backup_sentence(tables) %}
    {{ return(' The incoming rows are in ' ~ tables ~ '.' if tables else '') }}
{% endmacro %}


{% macro _new_types_step(row, commands) %}
    {% set node = graph.nodes[row.unique_id] %}
    {% if row.resource_type == 'snapshot' or node.config.full_refresh is false %}
        {{ return('To take the new types, alter the table yourself.') }}
    {% endif %}

    {% set companions = hindsight._companion_selectors([row.unique_id], commands.run, is_full_refresh=true) %}
    {% set selection = hindsight._select_option([hindsight._selector(row.unique_id, commands.run)] + companions) %}
    {% set first = 'make sure that a first build gives them too, then ' if 'is_incremental' in node.raw_code else '' %}
    {{ return(
        hindsight._full_refresh_caution() ~ ' To take the new types, ' ~ first ~ 'rebuild' ~ commands.with_vars ~ ': '
        ~ hindsight._dbt_command('build', selection ~ ' --full-refresh')
    ) }}
{% endmacro %}


{% macro _compilation_step(row, message, commands) %}
    {% set macros = modules.re.findall('(?m)^ *> in macro (\\S{1,200} \\([^)\\n]{0,300}\\))', message) %}
    {% set or_macro = ' or in the macro ' ~ macros[0] if macros else '' %}
    {% set is_test = row.resource_type in ['test', 'unit_test'] %}
    {% set selector = row.name if is_test else hindsight._selector(row.unique_id, commands.run) %}
    {% set command = hindsight._dbt_command('compile', hindsight._select_option([selector]), ['full-refresh']) %}
    {{ return(
        'Fix the Jinja in ' ~ row.file_path ~ or_macro ~ '.'
        ~ ' To step through it, add {{ debug() }} and set DBT_MACRO_DEBUGGING=1.'
        ~ ' Then' ~ commands.with_vars ~ ': ' ~ command
    ) }}
{% endmacro %}


{% macro _database_hint(message, kinds) %}
    {% set hints = {
        'permission': "Grant dbt's role the right that the message names.",
        'column': 'A column is missing: compare the name with what the upstream model or source has now.',
        'relation': 'A table is missing or hidden from this role: build the upstream model, or check the source.',
        'cast': 'A value does not fit its type: find it upstream, then clean it or use a safe cast.',
        'syntax': 'The SQL does not parse: look just before the place that the message names.',
    } %}
    {% for kind, pattern in kinds if modules.re.search(pattern, message) %}
        {{ return(hints[kind] ~ ' ') }}
    {% endfor %}
    {{ return('') }}
{% endmacro %}


{# For an error that names a column which a monitor has just seen leave a table above the node. #}
{% macro _lost_column_hint(row, message, run) %}
    {% set removed = hindsight._state('removed columns') %}
    {% set above = hindsight._reachable([row.unique_id], run.lineage.parents) if removed else {} %}
    {% set reason = hindsight._reason_line(message) if removed else '' %}
    {% for table_id, names in removed.items() if table_id in above %}
        {% for name in names if modules.re.search('(?i)(?<!\\w)' ~ modules.re.escape(name) ~ '(?!\\w)', reason) %}
            {{ return(
                'The column ' ~ name ~ ' has left ' ~ hindsight._short_name(table_id) ~ ','
                ~ ' as its monitor saw in this run. Bring it back, or stop reading it. '
            ) }}
        {% endfor %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}
