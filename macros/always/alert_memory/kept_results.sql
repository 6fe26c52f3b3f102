{#
    Statements with which a latest-only environment leaves its last results in the alerts' memory, or "dbt test" would
    wipe out the news of "dbt run". That table is made at the first result that could be news. None if it exists, and
    cannot be written.
#}
{% macro _keep_for_alerts(history, rows, is_earlier) %}
    {% set memory = hindsight._memory_table(history.table) %}
    {% set could_be_news = rows | selectattr('status', 'in', hindsight._broken_statuses() + ['warn']) | list %}
    {% set exists = hindsight._inspect_table(memory).columns %}
    {% if not (could_be_news or exists) or not hindsight._writable_memory(memory) %}
        {{ return(none if exists else []) }}
    {% endif %}

    {% set kinds = hindsight._kinds_of(hindsight._remembered_columns()) %}
    {% set earlier = hindsight._environment_rows(history, is_earlier) %}
    {% set full_runs = hindsight._environment_rows(history, is_earlier ~ ' and not is_partial_data') %}
    {% set good_run = {
        'unique_id': hindsight._text_literal(hindsight._failed_run_id('')) ~ " || coalesce(job_id, '')",
        'resource_type': "'run'",
        'status': "'success'",
    } %}
    {% set leaving %}
        select {{ hindsight._select_list(kinds, kinds, {'unique_id': hindsight._node_or_event_id()}) }}
        from {{ full_runs }} where {{ hindsight._is_evaluated() }} and imported_from is null
        union all
        {{ hindsight._ephemeral_passes(full_runs, kinds) }}
        union all
        select {{ hindsight._select_list(kinds, hindsight._run_fact_columns(), good_run) }}
        from {{ earlier }} where {{ hindsight._is_invocation_row() }} and not {{ hindsight._is_failed_run() }}
    {% endset %}

    {% set is_replaced = 'channel is null and ' ~ hindsight._in_environment(history.environment)
        ~ ' and unique_id in (select unique_id from (' ~ leaving ~ ') as leaving)' %}
    {{ return([
        hindsight._warehouse('delete_rows')(memory, is_replaced),
        hindsight._warehouse('insert_into')(memory, kinds, leaving),
    ]) }}
{% endmacro %}


{# A schema change is an event, not a state. Each has an id of its own, so it is news once and never recovers. #}
{% macro _node_or_event_id() -%}
    case
        when is_monitor and status in ('warn', 'fail')
            and (generic_name = 'schema_changes' or observed_columns like '%"is_schema_change"%')
            then 'event.' || invocation_id || '.' || unique_id
        else unique_id
    end
{%- endmacro %}
