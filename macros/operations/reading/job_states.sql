{#
    A query for the runs among the history's `rows`, each as the row that stands for it. `is_open` is true for a run
    that failed outside its nodes, until its job has recorded a good run. If its job is not known, any job's will do.
    `job_recency` is 1 for each job's latest run.
#}
{% macro _job_runs(rows) -%}
    {%- set newest_first = 'order by ' ~ hindsight._stored_time() ~ ' desc, invocation_id desc' -%}
    {%- set good_runs = hindsight._count_where('not (' ~ hindsight._is_failed_run() ~ " and status = 'error')") -%}
    select
        *,
        row_number() over (partition by job_id {{ newest_first }}) as job_recency,
        case
            when job_id is null then {{ good_runs }} over ({{ newest_first }} rows unbounded preceding)
            else {{ good_runs }} over (partition by job_id {{ newest_first }} rows unbounded preceding)
        end = 0 as is_open
    from {{ rows }}
    where {{ hindsight._is_invocation_row() }}
{%- endmacro %}
