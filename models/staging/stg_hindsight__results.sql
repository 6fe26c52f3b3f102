{{ config(enabled=hindsight._is_supported(), pre_hook="{{ hindsight._prepare_history_beside(this) }}") }}

{% if hindsight._can_read_history() %}

{# Postgres replaces a view in place only if its new columns come last. #}
{% set stored = hindsight._history_columns() | list %}
{% set first_format = stored[:stored.index('project_nodes') + 1] %}

select
    {% for column in first_format -%}
    {{ column }},
    {% endfor -%}
    {{ hindsight._warehouse('md5')('invocation_id || unique_id') }} as result_id,
    {{ hindsight._outcome() }} as outcome,
    {{ hindsight._is_test() }} as is_test,
    {{ hindsight._is_evaluated() }} as is_evaluated,
    {{ hindsight._is_broken() }} as is_broken,
    {{ stored | reject('in', first_format) | join(',\n    ') }}

from {{ hindsight._history_table(this) }}

{% else %}{{ hindsight._placeholder_model() }}{% endif %}
