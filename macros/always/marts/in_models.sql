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


{% macro _can_read_history() %}
    {{ return(hindsight._is_supported() and not hindsight._why_no_history_here()) }}
{% endmacro %}


{% macro _why_no_history_here() %}
    {% set staging = hindsight._staging_node() if execute else none %}
    {{ return(hindsight._why_catalog_is_unfit(hindsight._history_table(staging)) if staging else none) }}
{% endmacro %}


{# A project's `+enabled` and `+materialized` override ours. So where there can be no history, each model is this. #}
{% macro _placeholder_model() -%}
    select 'hindsight does not support this adapter or catalog' as notice
{%- endmacro %}
