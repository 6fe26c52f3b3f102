{# What the recorder asks of a warehouse, and all else that writes a table. #}

{#
    None, unless the catalog of the history `table` cannot hold it. Then the reason and the cure, to follow "because".
    Each of the package's models asks, so it must send nothing once the table exists.
#}
{% macro default__hindsight_why_catalog_is_unfit(table) %}
    {{ return(none) }}
{% endmacro %}

{#
    The type for each kind of stored column: text, integer (64 bits), float (64 bits), boolean, and timestamp
    (microseconds, and no session setting shifts it). dbt's own type macros give narrower or session-dependent types.
#}
{% macro default__hindsight_column_types() %}
    {{ return({
        'text': 'text',
        'integer': 'bigint',
        'float': 'double precision',
        'boolean': 'boolean',
        'timestamp': 'timestamp',
    }) }}
{% endmacro %}

{# A literal that reads back as `text`, whatever it holds. dbt's escaping handles neither backslashes nor line ends. #}
{% macro default__hindsight_text_literal(text) %}
    {{ return("'" ~ text | replace("'", "''") ~ "'") }}
{% endmacro %}

{#
    The table's catalog entry, in one statement if it exists: `columns` (lower case; empty if the table is missing),
    `has_schema`, and `denied`: those of create, insert, select, update, delete and alter that are sure to fail.
    Optionally `lacks_unicode`, if the database cannot hold every character, and `repairs`: statements with which the
    owner gives one of the package's tables what a new one would have. Or no columns and a `failure`, if it is refused.
#}
{% macro default__hindsight_inspect_table(table) %}
    {% set relation = hindsight._find_relation(table) %}
    {% if relation %}
        {% set denied = ['insert', 'delete', 'alter'] if relation.is_view else [] %}
        {{ return({'columns': hindsight._column_names(table), 'has_schema': true, 'denied': denied}) }}
    {% endif %}

    {% do hindsight._set_waiting(true) %}
    {% set has_schema = adapter.check_schema_exists(table.database, table.schema) %}
    {% do hindsight._set_waiting(false) %}
    {{ return({'columns': [], 'has_schema': has_schema, 'denied': []}) }}
{% endmacro %}

{#
    Runs the statements and commits them: all or none, if the warehouse has transactions. Where SQL can catch an error,
    it returns the failure (see failures.sql). That keeps a run green on dbt 2.0, whose Jinja cannot.
    The default sends one script, because dbt 2.0 may give each call in a hook another connection.
#}
{% macro default__hindsight_commit(statements) %}
    {% if not hindsight._traits().has_transactions %}
        {{ return(hindsight._commit_in_steps(statements)) }}
    {% endif %}
    {% set script = ['begin transaction'] + statements + ['commit'] if statements | length > 1 else statements %}
    {% do hindsight._execute(script | join(';\n')) %}
{% endmacro %}

{#
    Sends one statement as it is. Returns none, or a failure as above. Without transactions it also gets each statement
    of a commit, and should repeat one that has lost a race.
#}
{% macro default__hindsight_try_execute(sql) %}
    {% do hindsight._execute(sql) %}
    {{ return(none) }}
{% endmacro %}

{# Statements that let processes take turns at this table until they commit, and that make its schema if asked. #}
{% macro default__hindsight_begin_ddl(table, create_schema) %}
    {{ return(['create schema if not exists ' ~ table.without_identifier()] if create_schema else []) }}
{% endmacro %}

{# Statements that make a table that never expires, unless it exists. `definitions` are "name type" texts. #}
{% macro default__hindsight_create_lasting_table(table, definitions) %}
    {{ return(['create table if not exists ' ~ table ~ ' (' ~ definitions | join(', ') ~ ')']) }}
{% endmacro %}

{# Statements that index a new history table, or an empty list. #}
{% macro default__hindsight_index_history(table) %}
    {{ return([]) }}
{% endmacro %}

{# Statements that add columns, unless they exist. They may add none, if the table is in use or is another role's. #}
{% macro default__hindsight_add_columns(table, definitions) %}
    {% set statements = [] %}
    {% for definition in definitions %}
        {% do statements.append('alter table ' ~ table ~ ' add column if not exists ' ~ definition) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}

{#
    A statement for _commit that inserts the rows of `query`. Here and elsewhere a statement is text, unless the
    warehouse's own commit or try_execute takes more.
#}
{% macro default__hindsight_insert_into(table, columns, query) %}
    {{ return('insert into ' ~ table ~ ' (' ~ columns | join(', ') ~ ')\n' ~ query) }}
{% endmacro %}

{# A statement that gives the rows that meet `condition` new `values`: SQL, by column. #}
{% macro default__hindsight_update_rows(table, values, condition) -%}
    update {{ table }} set {{ values.items() | map('join', ' = ') | join(',\n') }} where {{ condition }}
{%- endmacro %}

{% macro default__hindsight_delete_rows(table, condition) -%}
    delete from {{ table }} where {{ condition }}
{%- endmacro %}

{#
    Statements that insert several JSON literals whole or not at all. Where the role's rights rule that out, the first
    literal goes last: it holds the row that stands for the invocation. `select` ends where its from-clause item goes.
#}
{% macro default__hindsight_insert_in_parts(table, columns, select, literals) %}
    {% set needs_scratch = literals | length > 1 and not hindsight._traits().has_transactions %}
    {% set parts = hindsight._scratch_table(table, 'parts') if needs_scratch else none %}
    {% if parts and hindsight._may('create', parts) %}
        {{ return(hindsight._insert_through(parts, table, columns, select, literals)) }}
    {% endif %}

    {% set statements = [] %}
    {% for literal in (literals | reverse if needs_scratch else literals) %}
        {% set rows = hindsight._warehouse('json_rows')(literal).rows %}
        {% do statements.append(hindsight._warehouse('insert_into')(table, columns, select ~ rows)) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}

{# SQL for the timestamp `time`, moved by as much as `to` is later than `from`. #}
{% macro default__hindsight_shifted_time(time, from, to) -%}
    {{ time }} + ({{ to }} - {{ from }})
{%- endmacro %}

{# True if dbt may leave this node's table as it is, and report 0 rows. #}
{% macro default__hindsight_may_skip_build(node) %}
    {{ return(false) }}
{% endmacro %}

{# A statement that makes a table for the rest of one _commit. If that fails, the table must not stay for good. #}
{% macro default__hindsight_create_scratch_table(table, definitions) %}
    {% set create = 'create table ' ~ table ~ ' (' ~ definitions | join(', ') ~ ')' %}
    {% set undoable = {'sql': create, 'undo': 'drop table if exists ' ~ table} %}
    {{ return(create if hindsight._traits().has_transactions else undoable) }}
{% endmacro %}
