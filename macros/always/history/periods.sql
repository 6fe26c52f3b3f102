{#
    Conditions that let a warehouse skip the rest of the history. The table is partitioned and indexed by executed_at,
    and a partition is only sure to be skipped where that column is compared with a constant.
#}

{# How long before the end of its invocation a result is looked for. #}
{% macro _longest_run_days() %}
    {{ return(7) }}
{% endmacro %}


{# From `time` to the end of an invocation, with two days to spare for a clock that is wrong. #}
{% macro _executed_between(time, invocation) -%}
    {%- set latest = hindsight._hours_before(invocation.recorded_at, -48) -%}
    executed_at between {{ hindsight._time_literal(time) }} and {{ hindsight._time_literal(latest) }}
{%- endmacro %}


{% macro _stored_until(time) -%}
    {{ hindsight._stored_time() }} <= {{ hindsight._time_literal(time) }}
{%- endmacro %}


{% macro _is_of_invocation(invocation) -%}
    invocation_id = {{ hindsight._text_literal(invocation.invocation_id) }}
        and {{ hindsight._executed_between(hindsight._hours_before(invocation.started_at, 24), invocation) }}
{%- endmacro %}


{# A from-clause item for the rows of an opened history's environment that meet `condition`. #}
{% macro _environment_rows(history, condition='true') %}
    {% set in_environment = hindsight._in_environment(history.environment) %}
    {{ return(hindsight._history_rows(history.table, history.catalog_entry, in_environment ~ ' and ' ~ condition)) }}
{% endmacro %}
