{#
    The part of the interface that each supported warehouse does in its own way, so only another adapter loads
    this file. always/warehouse/interface/ has the rest.
#}

{# True if the package works on this adapter. An adapter inherits its parent's macros, so name yours exactly. #}
{% macro default__hindsight_is_supported() %}
    {{ return(false) }}
{% endmacro %}

{# The facts that differ from those in always/warehouse/traits.sql. #}
{% macro default__hindsight_traits() %}
    {{ return({}) }}
{% endmacro %}

{#
    For SQL text that holds a JSON array of arrays: `rows`, a from-clause item with a row for each inner array, and
    `value`, an expression that reads one position of it as text. In `value`, # stands for the position, from 0.
#}
{% macro default__hindsight_json_rows(json) %}
    {% do hindsight._missing_from_warehouse('json_rows') %}
{% endmacro %}

{# SQL for the UTC time that many days ago, of the stored timestamp type. #}
{% macro default__hindsight_days_ago(days) %}
    {% do hindsight._missing_from_warehouse('days_ago') %}
{% endmacro %}

{# `rows`, a from-clause item with a row for each comma-separated part, and `value`, the expression for the part. #}
{% macro default__hindsight_split_to_rows(expression) %}
    {% do hindsight._missing_from_warehouse('split_to_rows') %}
{% endmacro %}

{#
    A row for `view`, and for the other views in its schema if one statement can list them. It must lock none.
    Each has `name` and `text`: enough of the definition to show an alias. Optionally `access`, which is "foreign" if
    another role owns the view, and `readers`, a JSON array of the lower-case names of the roles that may select from
    it. Where a view follows a relation that is renamed: `reads`, a JSON array of the present [schema, name] of each
    relation that it reads. A view that cannot be read has the `failure`.
#}
{% macro default__hindsight_list_views(view) %}
    {% do hindsight._missing_from_warehouse('list_views') %}
{% endmacro %}

{# SQL for a whole row of `table`, which the query calls `alias`, as JSON text. #}
{% macro default__hindsight_row_as_json(alias, table) %}
    {% do hindsight._missing_from_warehouse('row_as_json') %}
{% endmacro %}

{#
    A row for each relation in a schema, whatever the letter case of its name. A missing schema has none.
    Each has table_catalog, table_schema, table_name, table_type (as in information_schema) and table_comment.
    Optionally format_fields, with which dbt's relation tells the table's format, and why_not_copied, for a table that
    cannot be cloned.
#}
{% macro default__hindsight_list_tables(database, schema) %}
    {% do hindsight._missing_from_warehouse('list_tables') %}
{% endmacro %}

{#
    Statements that, through _commit, make `to` a writable copy of `from`. If one fails, `existing` (an entry of
    _list_tables, or none) must be left as it was.
#}
{% macro default__hindsight_copy_table(from, to, existing) %}
    {% do hindsight._missing_from_warehouse('copy_table') %}
{% endmacro %}

{#
    The columns of the relations, in one list and in as few statements as can be. Each has `side` (its relation's
    position, from 1), `name`, and the whole `type`, of which dbt's own metadata leaves parts out.
#}
{% macro default__hindsight_list_columns(relations) %}
    {% do hindsight._missing_from_warehouse('list_columns') %}
{% endmacro %}


{# An error only when it is called, so that a new warehouse can have some features before it has all. #}
{% macro _missing_from_warehouse(name) %}
    {% set macro_name = adapter.type() ~ '__hindsight_' ~ name %}
    {% do hindsight._fail('this needs the macro ' ~ macro_name ~ '. See docs/adding-a-warehouse.md.') %}
{% endmacro %}

{#
    SQL for the seconds since 1970 of a date or a timestamp, whatever the session's zone. A date, and a timestamp
    without a zone, count as UTC.
#}
{% macro default__hindsight_epoch_seconds(expression) -%}
    extract(epoch from ({{ expression }}))
{%- endmacro %}

{#
    SQL for the UTC time of an insert into the history `table`, by the warehouse's clock. That puts runs in order
    whatever their own machines' clocks say. `invocation` has the run's `started_at` and `recorded_at`.
#}
{% macro default__hindsight_insert_time(table, invocation) %}
    {{ return('null') }}
{% endmacro %}
