// Paints a round's picture at any step. The shapes come from the game: see tourney_canvas in the
// SDK's abilities.h.

const shapeKinds = { polygon: 0, line: 1, disc: 2, label: 3 };

class Picture {
  /** @param {Drawing} drawing @param {Step[]} steps */
  constructor(drawing, steps) {
    this.drawing = drawing;
    this.steps = steps;
    this.step = -1;
    /** @type {Set<number>} */
    this.shown = new Set();
    const inks = new Set(drawing.shapes.map(([, ink]) => ink));
    this.colours = new Map([...inks].map((ink) => [ink, colourOf(ink)]));
    this.canvas = el("canvas", { role: "img", "aria-label": "The position" });
    this.element = el("div", { class: "picture" }, this.canvas);
    this.element.style.aspectRatio = `${drawing.width} / ${drawing.height}`;
    new ResizeObserver(() => this.paint()).observe(this.element);
  }

  /** Applies or undoes the changes between here and there. @param {number} step */
  show(step) {
    /** @param {number[]} gone @param {number[]} come */
    const change = (gone, come) => {
      gone.forEach((index) => this.shown.delete(index));
      come.forEach((index) => this.shown.add(index));
    };
    while (this.step < step) {
      const { added, removed } = this.steps[++this.step];
      change(removed, added);
    }
    while (this.step > step) {
      const { added, removed } = this.steps[this.step--];
      change(added, removed);
    }
    this.paint();
  }

  paint() {
    const { width, height, shapes } = this.drawing;
    const pen = this.canvas.getContext("2d");
    if (!pen || this.element.clientWidth === 0) return;
    this.canvas.width = this.element.clientWidth * devicePixelRatio;
    this.canvas.height = this.element.clientHeight * devicePixelRatio;
    const scale = Math.min(this.canvas.width / width, this.canvas.height / height);
    pen.translate((this.canvas.width - width * scale) / 2,
      (this.canvas.height - height * scale) / 2);
    pen.scale(scale, scale);
    pen.lineCap = pen.lineJoin = "round";
    const ordered = [...this.shown].map((index) => shapes[index]).sort(paintingOrder);
    pen.beginPath();
    ordered.forEach((shape, i) => {
      const next = ordered[i + 1];
      tracePath(pen, shape);
      // Polygons of one ink are filled together, which leaves no seams between them.
      if (shape[0] === shapeKinds.polygon && next && paintingOrder(shape, next) === 0) return;
      pen.fillStyle = pen.strokeStyle = this.colours.get(shape[1]) ?? "gray";
      finishShape(pen, shape, scale);
      pen.beginPath();
    });
  }
}

/** By layer, then kind, then ink. @param {Shape} a @param {Shape} b */
function paintingOrder(a, b) {
  return a[2] - b[2] || a[0] - b[0] || Number(a[1] > b[1]) - Number(a[1] < b[1]);
}

/** @param {CanvasRenderingContext2D} pen @param {Shape} shape */
function tracePath(pen, [kind, , , numbers]) {
  if (kind === shapeKinds.disc) {
    pen.arc(numbers[0], numbers[1], Math.abs(numbers[2]), 0, 2 * Math.PI);
  } else if (kind !== shapeKinds.label) {
    const first = kind === shapeKinds.line ? 1 : 0;
    pen.moveTo(numbers[first], numbers[first + 1]);
    for (let i = first + 2; i < numbers.length; i += 2) pen.lineTo(numbers[i], numbers[i + 1]);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} shape
 * @param {number} scale pixels to the game's unit
 */
function finishShape(pen, [kind, , , numbers, label], scale) {
  if (kind === shapeKinds.line) {
    pen.lineWidth = numbers[0];
    pen.stroke();
  } else if (kind === shapeKinds.label) {
    // Browsers round tiny font sizes, so text is set in pixels.
    const [x, y, height] = numbers.map((number) => number * scale);
    pen.save();
    pen.scale(1 / scale, 1 / scale);
    pen.font = `${height}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillText(label ?? "", x, y);
    pen.restore();
  } else {
    pen.fill();
  }
}
