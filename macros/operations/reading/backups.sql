{# This project's and environment's backups, each with its `table` and `made_at`. #}
{% macro _list_backups(environment) %}
    {% set place = hindsight._stored_names(hindsight._private_table('any')) %}
    {% set mark = hindsight._backup_mark(environment) %}
    {% set name_pattern = '(?i)__dbt_tmp_backup_(\\d{4})(\\d\\d)(\\d\\d)_(\\d\\d)(\\d\\d)(\\d\\d)(?:_\\d+)?$' %}
    {% set backups = [] %}
    {% for listed in hindsight._list_tables(place.database, place.schema) %}
        {% for time in modules.re.findall(name_pattern, listed.identifier) %}
            {% if listed.is_table and mark in (listed.comment or '') %}
                {% set made_at = time[:3] | join('-') ~ ' ' ~ time[3:] | join(':') %}
                {% do backups.append({'table': hindsight._exact_table(listed), 'made_at': made_at}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(backups) }}
{% endmacro %}
