/* The Papers page has some thirty charts, and drawing all at once would freeze it for seconds. */

(() => {
  const nearTheScreen = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting && target instanceof HTMLElement) {
          nearTheScreen.unobserve(target);
          const props = JSON.parse(target.dataset.graph ?? "{}");
          const graph = { namespace: "dash_core_components", type: "Graph", props };
          window.dash_clientside.set_props(JSON.parse(target.id), { children: graph });
        }
      }
    },
    { rootMargin: "600px 0px" },
  );

  window.dash_clientside ??= {};
  window.dash_clientside.papers = {
    drawWhenNear() {
      const watch = () => {
        for (const place of document.querySelectorAll(".papers .chart:empty")) nearTheScreen.observe(place);
      };
      new MutationObserver(watch).observe(document.body, { childList: true, subtree: true });
      watch();
      return window.dash_clientside.no_update;
    },
  };
})();
