// To Streamlit all lessons are one page, so it would keep the last one's scroll position.
document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
