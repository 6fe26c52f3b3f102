{# What triage and cloning ask of a warehouse: rights, names, and reading and copying users' tables. #}

{# SQL for a value as text, which differs whenever the values do. The default of `varies` gives it any type. #}
{% macro default__hindsight_any_as_text(expression) -%}
    cast({{ expression }} as varchar)
{%- endmacro %}

{#
    Whether a select, insert, update or delete would work on one of the package's tables, or whether it could be
    created. A refusal is false, even for an unknown database. Only a warehouse that does not answer is an error.
#}
{% macro default__hindsight_may(right, table) %}
    {% set catalog_entry = hindsight._inspect_table(table) %}
    {{ return((right == 'create' or 'project_name' in catalog_entry.columns) and right not in catalog_entry.denied) }}
{% endmacro %}

{# The name as a quoted identifier. dbt's own quoting leaves a quote mark inside the name as it is. #}
{% macro default__hindsight_quote(name) %}
    {{ return('"' ~ name | replace('"', '""') ~ '"') }}
{% endmacro %}

{# The names of the schemas in a relation's database. Each adapter gives them in another shape. #}
{% macro default__hindsight_list_schemas(relation) %}
    {% set database = relation.include(schema=false, identifier=false).render() %}
    {% do hindsight._set_waiting(true) %}
    {% set rows = list_schemas(database) %}
    {% do hindsight._set_waiting(false) %}

    {% set names = [] %}
    {% for row in rows %}
        {% do names.append(row if row is string else row.get('name') or row[0]) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}

{# Whether the table's schema exists. Its name came from an argument, and must not be pasted into SQL. #}
{% macro default__hindsight_has_schema(table) %}
    {{ return(hindsight._inspect_table(table).has_schema) }}
{% endmacro %}

{# The other relations that go or change when `tables` are dropped: `database`, `schema`, `identifier`, `is_view`. #}
{% macro default__hindsight_changed_by_replacing(tables) %}
    {{ return([]) }}
{% endmacro %}
