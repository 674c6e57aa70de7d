/** Hands files to the "Open a network" dialog: those chosen there, and any dropped on the Explore page. */

{
  const NODE_TABLE = /(^|[^a-z])(nodes?|nodelist|vertices)\.\w+$/i;

  /** @param {string} id @param {object} props */
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);

  const canOpen = () => document.getElementById("opening-open") !== null;

  /** What `components/uploads.py` reads. @param {File} file @returns {Promise<object>} */
  const encoded = (file) =>
    new Promise((done) => {
      const { name } = file;
      // The server has the same limit. This spares the browser from reading what it would refuse.
      if (file.size > 100e6) return done({ problem: `${name}: The file is over the limit of 100 MB.` });
      const reader = new FileReader();
      reader.onload = () => done({ name, base64: String(reader.result).split(",")[1] ?? "" });
      reader.onerror = () => done({ problem: `${name} could not be read. Choose a file, not a folder.` });
      reader.readAsDataURL(file);
    });

  /** One file is the network. Of two, one may be its node table. @param {File[]} files */
  const take = async (files) => {
    const nodes = files.length === 2 ? files.find(({ name }) => NODE_TABLE.test(name)) : undefined;
    const [network, ...others] = files.filter((file) => file !== nodes);
    const problem = "Open one file at a time, or a network together with its nodes.csv.";
    const [file, table] = others.length ? [{ problem }] : [await encoded(network), nodes && (await encoded(nodes))];
    setProps("opening-nodes", { data: table ?? null });
    setProps("opening-file", { data: file });
  };

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLElement) || !["opening-choose", "opening-add-nodes"].includes(target.id)) return;
    const isNetwork = target.id === "opening-choose";
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: isNetwork });
    input.addEventListener("change", async () => {
      const files = [...(input.files ?? [])];
      if (!files.length) return;
      if (isNetwork) take(files);
      else setProps("opening-nodes", { data: await encoded(files[0]) });
    });
    input.click();
  });

  /** @param {boolean} isOver */
  const showDropping = (isOver) => document.body.classList.toggle("dropping", isOver);

  document.addEventListener("dragover", (event) => {
    if (!canOpen() || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showDropping(true);
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || showDropping(false));
  document.addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    showDropping(false);
    if (!canOpen() || !files.length) return;
    event.preventDefault();
    document.getElementById("opening-open")?.click();
    take(files);
  });
}
