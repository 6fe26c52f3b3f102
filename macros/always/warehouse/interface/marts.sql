{# What the marts ask of a warehouse. #}

{# dbt's cross-database macros, for a warehouse to replace those that its adapter gets wrong. #}
{% macro default__hindsight_functions() %}
    {{ return({
        'dateadd': dbt.dateadd,
        'datediff': dbt.datediff,
        'listagg': dbt.listagg,
        'split_part': dbt.split_part,
    }) }}
{% endmacro %}

{# SQL for the MD5 of a text, in lower-case hex. Not dbt.hash, which projects override with other algorithms. #}
{% macro default__hindsight_md5(expression) -%}
    md5({{ expression }})
{%- endmacro %}

{#
    A query for the rows of `results` with the date of their recorded_at as `finished_on`, such that a filter on it
    skips other days. It may leave out results that ran more than `longest_run_days` earlier.
#}
{% macro default__hindsight_with_finish_day(results, longest_run_days) -%}
    select
        *,
        cast(recorded_at as date) as finished_on

    from {{ results }}
{%- endmacro %}

{#
    Makes `view` from `query` in the model's transaction, in the place of `existing` (a relation, or none), and drops
    nothing else. Returns none, or the `kind` of refusal (busy, rights, upstream, shape, catalog or unknown) and its
    `reason`. This is right where dbt's own DDL for a view is "create or replace".
#}
{% macro default__hindsight_replace_view(view, query, existing) %}
    {% if existing and not existing.is_view %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% call statement('view') %}{{ get_create_view_as_sql(view, query) }}{% endcall %}
    {{ return(none) }}
{% endmacro %}

{#
    Gives a view that was just made its `grants`, which may be empty. Those of `existing` must then be gone; the default
    leaves that to replace_view, unless dbt's copy_grants says that they stay. Returns none, or why it can have none.
#}
{% macro default__hindsight_grant_view(view, grants, existing) %}
    {% do apply_grants(view, grants, should_revoke=should_revoke(existing, full_refresh_mode=true)) %}
    {{ return(none) }}
{% endmacro %}

{# Does what dbt's own materialization does to a new view, besides grants and hooks. Returns nothing. #}
{% macro default__hindsight_finish_view(view) %}
    {% do persist_docs(view, model) %}
{% endmacro %}
