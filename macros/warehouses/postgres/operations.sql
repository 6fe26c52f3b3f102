{# Postgres, for operations/warehouse/interface.sql. #}

{#
    Compiling so many expressions takes longer than it saves. And after several steps the planner expects one row where
    there are thousands, and would run a whole subquery again for each.
#}
{% macro postgres__hindsight_large_query(sql) %}
    {{ return('set local jit = off; set local enable_nestloop = off;\n' ~ sql) }}
{% endmacro %}

{% macro postgres__hindsight_statement_to_give_schema(schema) -%}
    create schema {{ schema }} authorization {{ hindsight._quote(target.user) }}
{%- endmacro %}
