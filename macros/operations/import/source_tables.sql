{#
    Another tool's tables, read as SQL. Each tool's file returns an `origin`:
      results    queries with the columns of _source_result_columns
      runs       queries with the columns of _source_run_columns. An invocation can have several rows.
      describe   the macro that turns the results' node keys into nodes
      test_key   SQL over the history that equals the results' `test_key` for the same test
      notes      what the user should know
#}

{% macro _source_result_columns() %}
    {{ return({
        'invocation_id': 'text',
        'node_key': 'text',
        'test_key': 'text',
        'status': 'text',
        'executed_at': 'timestamp',
        'execution_seconds': 'float',
        'message': 'text',
        'failures': 'integer',
        'severity': 'text',
        'rows_affected': 'integer',
        'query_id': 'text',
        'bytes_processed': 'integer',
        'materialization': 'text',
        'is_full_refresh': 'boolean',
        'max_loaded_at': 'timestamp',
        'age_seconds': 'float',
    }) }}
{% endmacro %}


{#
    `likely_project` stands in where the tool did not store the project. `is_partial_data` is 1 or null.
    `arguments_json` has the run's `vars`, which are only used to mask errors.
#}
{% macro _source_run_columns() %}
    {{ return({
        'invocation_id': 'text',
        'project_name': 'text',
        'likely_project': 'text',
        'target_name': 'text',
        'command': 'text',
        'selection': 'text',
        'dbt_version': 'text',
        'run_id': 'text',
        'job_id': 'text',
        'run_url': 'text',
        'git_sha': 'text',
        'arguments_json': 'text',
        'is_partial_data': 'integer',
        'started_at': 'timestamp',
        'recorded_at': 'timestamp',
    }) }}
{% endmacro %}


{# A select list with all `kinds` of columns, each cast to its kind. #}
{% macro _cast_list(kinds, values) %}
    {% set types = hindsight._column_types() %}
    {% set casts = {} %}
    {% for name, value in values.items() if value %}
        {% do casts.update({name: 'cast(' ~ value ~ ' as ' ~ types[kinds[name]] ~ ')'}) %}
    {% endfor %}
    {{ return(hindsight._select_list(kinds, [], casts)) }}
{% endmacro %}


{# dbt 2.0 spells the statuses of freshness checks with a capital. #}
{% macro _source_results(values, rows) %}
    {% set values = dict(values, status='lower(' ~ values.status ~ ')') %}
    {{ return('select ' ~ hindsight._cast_list(hindsight._source_result_columns(), values) ~ '\nfrom ' ~ rows) }}
{% endmacro %}


{% macro _source_runs(values, rows) %}
    {{ return('select ' ~ hindsight._cast_list(hindsight._source_run_columns(), values) ~ '\nfrom ' ~ rows) }}
{% endmacro %}


{#
    `needs` has each table's required columns. Returns, for each table, its `relation`, and by lower-case name the
    quoted name (`columns`) and the parsed type (`types`) of all its columns.
#}
{% macro _open_source_tables(place, needs) %}
    {% set relations = [] %}
    {% for name in needs %}
        {% set listed = hindsight._find_table(dict(place, identifier=name)) %}
        {% if not listed %}
            {% do hindsight._fail(
                'nothing was imported, because ' ~ hindsight._show_table(dict(place, identifier=name))
                ~ ' does not exist, or this role may not see it. Check source and from_schema.'
            ) %}
        {% endif %}
        {% do relations.append(hindsight._exact_table(listed)) %}
    {% endfor %}

    {% set tables = {} %}
    {% for name, relation, columns in zip(needs, relations, hindsight._describe_columns(relations)) %}
        {% set table = {'relation': relation, 'columns': {}, 'types': {}} %}
        {% for column in columns %}
            {% do table.columns.update({column.name | lower: hindsight._quote(column.name)}) %}
            {% do table.types.update({column.name | lower: hindsight._parse_type(column.type)}) %}
        {% endfor %}
        {% for column in needs[name] %}
            {% do hindsight._first_column(table, [column]) %}
        {% endfor %}
        {% do tables.update({name: table}) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{# The first of these names that is a column of the table. #}
{% macro _first_column(table, names) %}
    {% for name in names if name in table.columns %}
        {{ return(name) }}
    {% endfor %}
    {% do hindsight._fail(
        'nothing was imported, because ' ~ table.relation ~ ' has no column ' ~ names | join(' or ') ~ '.'
        ~ ' Check source, or import from a view that has the column.'
    ) %}
{% endmacro %}


{# SQL for the first of the columns that exists, as text. The tools write a missing value as '' or 'None'. #}
{% macro _source_text(table, names) %}
    {% set text_type = hindsight._column_types().text %}
    {% for name in ([names] if names is string else names) if name in table.columns %}
        {{ return('nullif(nullif(cast(' ~ table.columns[name] ~ ' as ' ~ text_type ~ "), ''), 'None')") }}
    {% endfor %}
    {{ return('cast(null as ' ~ text_type ~ ')') }}
{% endmacro %}


{# The same for a number, which may be stored as text. #}
{% macro _source_number(table, names) %}
    {% for name in names if name in table.columns %}
        {% set is_text = table.types[name].family == 'text' %}
        {{ return(hindsight._source_text(table, name) if is_text else table.columns[name]) }}
    {% endfor %}
    {{ return('null') }}
{% endmacro %}


{% macro _has_zone(type) %}
    {{ return(type.zone in ['instant', 'offset']) }}
{% endmacro %}


{# SQL for a column's time in UTC. A time that does not say its zone is in `zone`. Text that is no time is null. #}
{% macro _source_time(table, name, zone=none) %}
    {% if name not in table.columns %}
        {{ return('cast(null as ' ~ hindsight._column_types().timestamp ~ ')') }}
    {% elif hindsight._has_zone(table.types[name]) %}
        {{ return(hindsight._warehouse('instant_as_utc')(table.columns[name])) }}
    {% elif table.types[name].family != 'text' %}
        {{ return(hindsight._warehouse('local_time_as_utc')(table.columns[name], zone or 'UTC')) }}
    {% endif %}

    {% set column = table.columns[name] %}
    {% set text = hindsight._without_nanoseconds(column) %}
    {% set signs = [] %}
    {% for sign in ['Z', '+', '-', 'UTC'] %}
        {% do signs.append('substr(' ~ column ~ ", 17) like '%" ~ sign ~ "%'") %}
    {% endfor %}
    case
        when {{ column }} not like '____-__-__%' then null
        when {{ signs | join(' or ') }} then {{ hindsight._warehouse('instant_as_utc')(text) }}
        else {{ hindsight._warehouse('local_time_as_utc')(text, zone or 'UTC') }}
    end
{% endmacro %}


{# dbt 2.0 writes nine digits of a second, and some warehouses refuse more than six. #}
{% macro _without_nanoseconds(text) -%}
    case
        when substr({{ text }}, 20, 1) = '.' and ltrim(substr({{ text }}, 21, 6), '0123456789') = ''
            then substr({{ text }}, 1, 26) || ltrim(substr({{ text }}, 27), '0123456789')
        else {{ text }}
    end
{%- endmacro %}


{% macro _name_in_id(unique_id) %}
    {{ return(hindsight._functions().split_part(unique_id, "'.'", 3)) }}
{% endmacro %}


{# SQL for this project's name if the unique id is of one of its nodes. #}
{% macro _project_if_own(unique_id) %}
    {% set split_part = hindsight._functions().split_part %}
    {% set name = hindsight._text_literal(project_name) %}
    {{ return('case when ' ~ split_part(unique_id, "'.'", 2) ~ ' = ' ~ name ~ ' then ' ~ name ~ ' end') }}
{% endmacro %}


{# dbt calls "source freshness" by one word. #}
{% macro _source_command(command) -%}
    case when {{ command }} in ('freshness', 'source') then 'source freshness' else {{ command }} end
{%- endmacro %}
