{# What to know before a full refresh. A green one in a pull request leaves production's table as it was. #}
{% macro _full_refresh_caution() %}
    {% set views = ', and drops the views on it that dbt does not build' %}
    {{ return(
        'A full refresh keeps only the rows that the model can still select'
        ~ (views if hindsight._traits().drops_dependent_views else '')
        ~ '. Each target that has the table needs its own, production too.'
    ) }}
{% endmacro %}
