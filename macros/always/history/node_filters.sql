{% macro _is_one_of(unique_ids) %}
    {% set literals = hindsight._text_literals(unique_ids) %}
    {{ return('unique_id in (' ~ literals ~ ')' if literals else 'false') }}
{% endmacro %}


{# The same, to save work only. Where the list would not fit in a statement, all nodes pass. #}
{% macro _may_be_one_of(unique_ids) %}
    {% set fits = unique_ids | join | length < hindsight._statement_share(0.2) %}
    {{ return(hindsight._is_one_of(unique_ids) if fits else 'true') }}
{% endmacro %}
