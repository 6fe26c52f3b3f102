{# How late each source is. dbt gives a table without rows the year 1. #}
{% macro _add_freshness(rows, results) %}
    {% set result_of = hindsight._results_by_id(results) %}
    {% for row in rows if row.resource_type == 'source' %}
        {% set result = result_of[row.unique_id] %}
        {% set limits = result.node.freshness or {} %}
        {% do row.update(
            warn_if=hindsight._age_limit_text(limits.warn_after), error_if=hindsight._age_limit_text(limits.error_after)
        ) %}

        {% set newest = (result.max_loaded_at or '') | string %}
        {% if newest[:4] == '0001' %}
            {% do row.update(message='The table has no rows.') %}
        {% elif newest and result.age is number %}
            {% set time = modules.re.sub('(\\.\\d{6})\\d+', '\\1', newest) %}
            {% do row.update(max_loaded_at=hindsight._utc_time(time), age_seconds=result.age) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# "> 12 hours". Stored, so that a changed limit is not taken for a recovery. #}
{% macro _age_limit_text(limit) %}
    {% if not limit or limit['count'] is not number %}
        {{ return('never') }}
    {% endif %}
    {{ return('> ' ~ hindsight._count_text(limit['count'], limit['period'] | string)) }}
{% endmacro %}


{# For a stored row of a freshness check. None for any other. #}
{% macro _lateness_text(row) %}
    {% if not row.max_loaded_at %}
        {{ return(none) }}
    {% endif %}
    {{ return(
        'The newest row is from ' ~ hindsight._minute_text(row.max_loaded_at) ~ ', and was '
        ~ hindsight._duration_text(row.age_seconds) ~ ' old.'
    ) }}
{% endmacro %}
