{# Commands that the user will paste. They must act on the same tables as the command that is running now. #}

{# "dbt build --select orders --target prod" #}
{% macro _dbt_command(subcommand, arguments) %}
    {{ return(['dbt', subcommand, arguments, hindsight._carried_options(subcommand)] | select | join(' ')) }}
{% endmacro %}


{# Never --vars, whose values may be secret. #}
{% macro _carried_options(subcommand) %}
    {% set given = hindsight._given_options() %}
    {% set names = ['project-dir', 'profiles-dir', 'profile', 'target'] %}
    {% if given.get('defer') %}
        {% do names.extend(['defer', 'state', 'defer-state', 'favor-state']) %}
    {% endif %}
    {% if subcommand in ['build', 'compile'] %}
        {% do names.append('full-refresh') %}
    {% endif %}
    {% if subcommand == 'build' %}
        {% do names.extend(['empty', 'sample', 'event-time-start', 'event-time-end']) %}
    {% endif %}

    {# Whoever reads an alert has another default target than the job. #}
    {% if target.name not in ['dev', 'default'] %}
        {% do given.update(target=target.name) %}
    {% endif %}

    {% set words = [] %}
    {% for name in names if given.get(name) %}
        {% do words.append('--' ~ name ~ ('' if given[name] is true else ' ' ~ hindsight._shell_word(given[name]))) %}
    {% endfor %}
    {{ return(words | join(' ')) }}
{% endmacro %}


{# For an operation whose output a program reads. dbt would wrap or drop it, and still exit with 0. #}
{% macro _require_plain_output(operation) %}
    {% set given = hindsight._given_options() %}
    {% if given['log-format'] not in [none, 'default', 'text'] %}
        {% do hindsight._fail(
            operation ~ ' cannot print while the log format is ' ~ given['log-format'] ~ ', because dbt would wrap its'
            ~ ' output. Add --log-format text to the command.'
        ) %}
    {% elif given['no-print'] %}
        {% do hindsight._fail(operation ~ " cannot print while dbt's printing is off. Add --print to the command.") %}
    {% endif %}
{% endmacro %}
