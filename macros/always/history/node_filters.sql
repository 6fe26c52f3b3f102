{% macro _is_one_of(unique_ids) -%}
    unique_id in ({{ hindsight._text_literals(unique_ids) }})
{%- endmacro %}


{# The same, to save work only. Where the list would not fit in a statement, all nodes pass. #}
{% macro _may_be_one_of(unique_ids) %}
    {{ return(hindsight._is_one_of(unique_ids) if unique_ids | join | length < 200000 else 'true') }}
{% endmacro %}
