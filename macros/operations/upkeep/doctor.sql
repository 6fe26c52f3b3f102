{% macro doctor(environment=none) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('doctor', kwargs) %}
    {% do hindsight._require_support() %}
    {% set environment = hindsight._read_text('environment', environment) %}
    {% set findings = hindsight._check_history(environment)
        + hindsight._check_run_links()
        + hindsight._check_marts()
        + hindsight._check_neighbours()
        + hindsight._check_guard()
        + hindsight._check_backups(environment or hindsight._environment()) %}

    {% set lines = [] %}
    {% for finding in findings %}
        {% do lines.append(('[' ~ finding.level ~ ']' ~ ' ' * 9)[:9] ~ finding.text) %}
        {% if finding.cure %}
            {% do lines.append(' ' * 9 ~ 'To fix: ' ~ finding.cure) %}
        {% endif %}
    {% endfor %}
    {% do print(lines | join('\n') ~ '\n\nSettings in force:\n' ~ hindsight._aligned(hindsight._settings_in_force())) %}

    {% set broken = findings | selectattr('level', 'equalto', 'broken') | list %}
    {% if broken %}
        {% do hindsight._fail(broken | map(attribute='text') | join(' ')) %}
    {% endif %}
{% endmacro %}


{# `level` is ok, note (works, but maybe not as meant) or broken. #}
{% macro _finding(level, text, cure=none) %}
    {{ return({'level': level, 'text': text, 'cure': cure}) }}
{% endmacro %}


{% macro _check_run_links() %}
    {% set is_in_dbt_cloud = env_var('DBT_CLOUD_RUN_ID', '') or env_var('DBT_CLOUD_INVOCATION_CONTEXT', '') %}
    {% if not is_in_dbt_cloud or hindsight._dbt_cloud_host() or hindsight._setting('hindsight_run_url') %}
        {{ return([]) }}
    {% endif %}
    {{ return([hindsight._finding(
        'note',
        "Runs have no link to dbt Cloud, because your account's host is not known.",
        "set the environment variable DBT_CLOUD_HOST to the host in your browser's address, such as ab123.us1.dbt.com."
    )]) }}
{% endmacro %}


{# Each setting's name and value. For those that label a run, the value that a run would get. #}
{% macro _settings_in_force() %}
    {% set facts = hindsight._invocation_facts() %}
    {% set rows = [] %}
    {% for name in hindsight._settings() %}
        {% set value = facts.get(name | replace('hindsight_', ''), hindsight._setting(name)) %}
        {% do rows.append([name, hindsight._setting_text(value)]) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{% macro _setting_text(value) %}
    {% if value == invocation_id %}
        {{ return("(each invocation's id)") }}
    {% elif value in [none, ''] %}
        {{ return('(none)') }}
    {% endif %}
    {{ return(value if value is string else tojson(value)) }}
{% endmacro %}
