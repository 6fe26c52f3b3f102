{# A failure that is no node's is a result of the job. `diagnosis` has its category, next_step and message. #}
{% macro _failed_run_row(invocation, diagnosis) %}
    {{ return(dict(
        diagnosis,
        unique_id=hindsight._failed_run_id(invocation.job_id),
        resource_type='run',
        name=hindsight._job_name(invocation.job_id),
        status='error',
        executed_at=invocation.recorded_at,
        blocked_count=0,
        message=diagnosis.message if hindsight._setting('hindsight_store_messages') else none
    )) }}
{% endmacro %}


{% macro _failed_hook_step() %}
    {{ return('Fix the hook in dbt_project.yml. dbt skips all hooks after it.') }}
{% endmacro %}
