{# The run_id, job_id, run_url and git_sha that the scheduler gives, as far as it does. #}
{% macro _scheduler_job() %}
    {%- if env_var('DBT_CLOUD_RUN_ID', '') %}
        {{- return(hindsight._dbt_cloud_job()) }}
    {%- elif env_var('AIRFLOW_CTX_DAG_RUN_ID', '') %}
        {{- return(hindsight._airflow_job()) }}
    {%- elif env_var('GITHUB_RUN_ID', '') %}
        {{- return(hindsight._github_job()) }}
    {%- elif env_var('CI_PIPELINE_ID', '') %}
        {{- return(hindsight._gitlab_job()) }}
    {%- endif %}
    {{- return({}) }}
{% endmacro %}


{# dbt Cloud sets the commit only for a pull request. #}
{% macro _dbt_cloud_job() %}
    {%- set run = env_var('DBT_CLOUD_RUN_ID') %}
    {%- set account = env_var('DBT_CLOUD_ACCOUNT_ID', '') %}
    {%- set project = env_var('DBT_CLOUD_PROJECT_ID', '') %}
    {%- set host = hindsight._dbt_cloud_host() %}
    {%- set url = 'https://' ~ host ~ '/deploy/' ~ account ~ '/projects/' ~ project ~ '/runs/' ~ run %}
    {{- return({
        'run_id': run,
        'job_id': env_var('DBT_CLOUD_JOB_ID', ''),
        'run_url': url if host and account and project else none,
        'git_sha': env_var('DBT_CLOUD_GIT_SHA', ''),
    }) }}
{% endmacro %}


{# Each account has a host of its own, so there is no default. People often paste the whole address. #}
{% macro _dbt_cloud_host() %}
    {%- set address = env_var('DBT_CLOUD_HOST', '') | trim or env_var('DBT_CLOUD_ACCOUNT_HOST', '') | trim %}
    {{- return(address.split('://')[-1].split('/')[0]) }}
{% endmacro %}


{# Airflow gives the same run id to all DAGs that are scheduled for the same time. #}
{% macro _airflow_job() %}
    {%- set dag = env_var('AIRFLOW_CTX_DAG_ID', '') %}
    {%- set run = env_var('AIRFLOW_CTX_DAG_RUN_ID') %}
    {%- set airflow_3_url = env_var('AIRFLOW__API__BASE_URL', '') %}
    {%- set base_url = airflow_3_url or env_var('AIRFLOW__WEBSERVER__BASE_URL', '') %}
    {%- set page = '/dags/' ~ dag ~ ('/runs/' if airflow_3_url else '/grid?dag_run_id=') ~ run | urlencode %}
    {{- return({
        'run_id': dag ~ '/' ~ run if dag else run,
        'job_id': dag,
        'run_url': base_url.rstrip('/') ~ page if base_url else none,
    }) }}
{% endmacro %}


{# A re-run keeps GitHub's run id, but it is a run of its own, with news of its own. #}
{% macro _github_job() %}
    {%- set run = env_var('GITHUB_RUN_ID') %}
    {%- set attempt = env_var('GITHUB_RUN_ATTEMPT', '1') %}
    {%- set repository = env_var('GITHUB_REPOSITORY', '') %}
    {%- set url = env_var('GITHUB_SERVER_URL', 'https://github.com') ~ '/' ~ repository ~ '/actions/runs/' ~ run %}
    {{- return({
        'run_id': run if attempt == '1' else run ~ '-' ~ attempt,
        'job_id': env_var('GITHUB_WORKFLOW', ''),
        'run_url': url if repository else none,
        'git_sha': env_var('GITHUB_SHA', ''),
    }) }}
{% endmacro %}


{% macro _gitlab_job() %}
    {{- return({
        'run_id': env_var('CI_PIPELINE_ID'),
        'job_id': env_var('CI_JOB_NAME', ''),
        'run_url': env_var('CI_PIPELINE_URL', ''),
        'git_sha': env_var('CI_COMMIT_SHA', ''),
    }) }}
{% endmacro %}
