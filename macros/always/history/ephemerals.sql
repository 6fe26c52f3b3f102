{#
    An ephemeral model has a row only when it does not compile. It has recovered when another model is built with its
    SQL. This is a query for those passes among the history's `rows`, with the columns in `kinds`.
#}
{% macro _ephemeral_passes(rows, kinds) %}
    {% set parts = hindsight._warehouse('split_to_rows')('other_checksums') %}
    {% set unique_id = hindsight._functions().split_part(parts.value, "' '", 1) %}
    {% set values = {
        'unique_id': unique_id,
        'resource_type': "'model'",
        'name': hindsight._functions().split_part(unique_id, "'.'", 3),
        'status': "'success'",
    } %}
    select {{ hindsight._select_list(kinds, hindsight._run_fact_columns(), values) }}
    from {{ rows }}, {{ parts.rows }}
    where other_checksums like '%model.%' and {{ parts.value }} like 'model.%' and {{ hindsight._is_evaluated() }}
{% endmacro %}


{# The columns that say in which run, and when, a result came about. #}
{% macro _run_fact_columns() %}
    {{ return([
        'project_name', 'environment', 'invocation_id', 'run_id', 'job_id', 'run_url', 'is_partial_data',
        'executed_at', 'recorded_at', 'stored_at',
    ]) }}
{% endmacro %}
