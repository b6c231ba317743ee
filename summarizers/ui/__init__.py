"""The web page. Only this package imports Gradio or Plotly."""
