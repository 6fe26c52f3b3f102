{#
    A query for each model whose latest successful run among `rows` tells its size: project_name, environment,
    unique_id, that run's executed_at and invocation_id, `last_rows`, `typical_rows` and `has_unusual_rows`.
    `rows` is a from-clause item of history rows. It needs the runs that _usual_value_rule names.
#}
{% macro _table_sizes(rows) -%}
{%- set keys = 'unique_id, project_name, environment' -%}
{%- set size = 'case when ' ~ hindsight._reports_size() ~ ' then rows_affected end' -%}
{%- set is_real = hindsight._warehouse('is_real_row_count')(size) -%}
{%- set sizes -%}
    (
        select * from (
            select
                {{ keys }},
                executed_at,
                recorded_at,
                stored_at,
                invocation_id,
                {{ size }} as observed_value,
                first_value({{ size }}) over (
                    partition by {{ keys }} order by {{ hindsight._newest_first() }} rows unbounded preceding
                ) as latest_size,
                max(case when resource_type = 'seed' or {{ is_real }} then 1 end)
                    over (partition by {{ keys }}) as is_counted

            from {{ rows }}
            where {{ hindsight._is_model() }} and status = 'success' and {{ hindsight._is_counted_run() }}
        ) as builds
        where observed_value is not null and latest_size is not null and is_counted = 1
    ) as sizes
{%- endset -%}
{%- set integer = hindsight._column_types().integer -%}
select
    {{ keys }},
    executed_at,
    invocation_id,
    cast(observed_value as {{ integer }}) as last_rows,
    cast(round(expected_value) as {{ integer }}) as typical_rows,
    coalesce(observed_value < expected_low or observed_value > expected_high, false) as has_unusual_rows

from ({{ hindsight._usual_values(sizes, keys, {'unit': 'volume', 'min_change': 0.3}) }}) as usual_sizes
{#- Postgres keeps a sorted result. Otherwise a join can run this whole query again for each model. #}
order by last_rows
{%- endmacro %}


{# Whether a run's rows_affected is its table's size. An incremental run reports the rows that it wrote. #}
{% macro _reports_size() -%}
    (materialization in ('table', 'seed') or (materialization = 'incremental' and is_full_refresh))
{%- endmacro %}
