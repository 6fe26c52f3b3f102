{# Commands that the user will paste. They must act on the same tables as the command that is running now. #}

{# "dbt build --select orders --target prod" #}
{% macro _dbt_command(subcommand, arguments, more_options=[]) %}
    {{ return(['dbt', subcommand, arguments, hindsight._carried_options(more_options)] | select | join(' ')) }}
{% endmacro %}


{#
    The options that say where dbt works, and those of `more` that this command has. Never --vars, whose values may be
    secret, nor --empty or --sample, which would replace a table's rows with fewer.
#}
{% macro _carried_options(more=[]) %}
    {% set given = hindsight._given_options() %}
    {% set defers = given['defer'] and (given['state'] or given['defer-state']) %}
    {% set deferral = ['defer', 'state', 'defer-state', 'favor-state'] if defers else [] %}

    {# Whoever reads an alert has another default target than the job. #}
    {% if target.name not in ['dev', 'default'] %}
        {% do given.update(target=target.name) %}
    {% endif %}

    {% set words = [] %}
    {% for name in ['project-dir', 'profiles-dir', 'profile', 'target'] + deferral + more if given.get(name) %}
        {% do words.append('--' ~ name ~ ('' if given[name] is true else ' ' ~ hindsight._shell_word(given[name]))) %}
    {% endfor %}
    {{ return(words | join(' ')) }}
{% endmacro %}


{# "--select orders 'source:my source.orders'" #}
{% macro _select_option(selectors) %}
    {% set words = ['--select'] %}
    {% for selector in selectors %}
        {% do words.append(hindsight._shell_word(selector)) %}
    {% endfor %}
    {{ return(words | join(' ')) }}
{% endmacro %}
