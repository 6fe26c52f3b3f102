{#
    How one of the package's models reads another. dbt's own ref, because a project's override may return
    text or another target's relation; rendered, because --empty would bake "limit 0" into the view.
#}
{% macro _ref(name) %}
    {{ return(builtins.ref('hindsight', name).render()) }}
{% endmacro %}


{# A pre-hook. The models hold all history each time, so one that a project forces to be incremental starts empty. #}
{% macro _empty_if_incremental() %}
    {{ return('delete from ' ~ this ~ ' where true' if execute and is_incremental() else '') }}
{% endmacro %}


{# False while dbt parses, which needs none of a model's SQL. #}
{% macro _can_read_history() %}
    {{ return(execute and hindsight._is_supported() and not hindsight._why_no_history_here()) }}
{% endmacro %}


{% macro _why_no_history_here() %}
    {% set staging = hindsight._staging_node() %}
    {{ return(hindsight._warehouse('why_catalog_is_unfit')(hindsight._history_table(staging)) if staging else none) }}
{% endmacro %}


{#
    A project's `+enabled` and `+materialized` override ours. So where there can be no history, each model is this.
    It is also what dbt parses, so the revision here lets state:modified see every change to a model's macros.
#}
{% macro _placeholder_model() -%}
    -- Revision {{ hindsight._view_revision() }}
    select 'hindsight does not support this adapter or catalog' as notice
{%- endmacro %}


{#
    The staging model's pre-hook: its view needs the table before the first run has ended. After an upgrade the owner
    runs it, so the alerts' memory is brought up to date here too, for the roles that may not alter it.
#}
{% macro _prepare_history_beside(staging) %}
    {% if not (execute and hindsight._is_supported()) %}
        {{ return('') }}
    {% endif %}

    {% set table = hindsight._history_table(staging) %}
    {% set prepared = hindsight._prepare_table(table, hindsight._history_columns()) %}
    {% if prepared.failure %}
        {% do hindsight._say('there is no history table, because ' ~ prepared.failure.reason) %}
    {% elif prepared.is_new %}
        {% do hindsight._catch_failure(hindsight._say_new_history, [table]) %}
    {% elif load_cached_relation(hindsight._memory_table(table)) %}
        {% do hindsight._prepare_table(hindsight._memory_table(table), hindsight._memory_columns()) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}
