// Plots each tuned parameter: how its best estimate moved, and how it changes strength.

/** @param {TunedParameter} parameter @param {number} value */
function parameterText({ choices }, value) {
  return choices.length > 0 ? shortened(choices[value] ?? "") : String(Number(value.toPrecision(6)));
}

/** @param {TunedParameter} parameter */
function parameterAxis(parameter) {
  const values = parameter.effect.map(({ x }) => x);
  const hasChoices = parameter.choices.length > 0;
  const margin = hasChoices ? 0.5 : 0;
  return {
    type: /** @type {"linear"} */ (parameter.is_logarithmic ? "logarithmic" : "linear"),
    min: Math.min(...values) - margin, max: Math.max(...values) + margin,
    title: axisTitle(shortened(parameter.name)),
    /** @param {import("chart.js").Scale} axis */
    afterBuildTicks: (axis) => {
      if (hasChoices) axis.ticks = values.map((value) => ({ value }));
      const powers = axis.ticks.filter(({ value }) => Number.isInteger(Math.log10(value)));
      if (parameter.is_logarithmic && powers.length > 2) axis.ticks = powers;
    },
    ticks: { maxRotation: 0, maxTicksLimit: 8, ...values.every(Number.isInteger) && { precision: 0 },
      /** @param {string | number} value */
      callback: (value) => parameterText(parameter, +value) },
  };
}

/** @param {TunedParameter} parameter */
function pathPlot(parameter) {
  const line = { ...seriesStyle(0, ""), data: parameter.path, clip: 8,
    pointRadius: parameter.path.length > 1 ? 0 : 4, stepped: /** @type {const} */ ("before") };
  return plot(`The best estimate of ${parameter.name} by rounds played`, { datasets: [line] }, {
    interaction: { mode: "nearest", axis: "x", intersect: false },
    scales: {
      x: { type: "linear", min: 0, bounds: "data", title: axisTitle("Rounds"),
        ticks: { precision: 0, maxRotation: 0, includeBounds: false } },
      y: parameterAxis(parameter),
    },
    plugins: { tooltip: { displayColors: false, callbacks: {
      title: (items) => items.slice(0, 1).map((item) => `After ${counted(item.parsed.x, "round")}`),
      label: (item) => parameterText(parameter, item.parsed.y),
    } } },
  }, 220);
}

/** @param {TunedParameter} parameter @param {string} unit */
function effectPlot(parameter, unit) {
  const { effect, choices } = parameter;
  const style = { ...seriesStyle(0, ""), clip: 8, pointRadius: effect.length > 12 ? 0 : 4 };
  // Choices have no order, so no line joins them.
  const datasets = choices.length === 0 ? lineWithBand(style, effect) : [
    { ...style, showLine: false, pointRadius: 4, data: effect.map(({ x, value }) => ({ x, y: value })) },
    { ...style, pointRadius: 0, borderWidth: 6, borderColor: withOpacity(String(style.borderColor), 0.45),
      data: effect.flatMap(({ x, low, high }) => [{ x, y: low }, { x, y: high }, { x: NaN, y: NaN }]) }];
  return plot(`The effect of ${parameter.name} on strength`, { datasets }, {
    interaction: { mode: "nearest", axis: "x", intersect: false },
    scales: { x: parameterAxis(parameter), y: { title: axisTitle(`Change in ${unit}`) } },
    plugins: { tooltip: { displayColors: false, filter: (item) => item.datasetIndex === 0, callbacks: {
      title: (items) => items.slice(0, 1).map((item) => parameterText(parameter, item.parsed.x)),
      label: (item) => intervalText(effect[item.dataIndex], unit === "Elo" ? "rating" : "number"),
    } } },
  }, 220);
}

/** @param {Tuning} tuning */
function tuningCards({ sheet, notes, unit, parameters }) {
  return [
    wide(card("Tuning", sheet && textTable(sheet), notes.map(hint),
      hint("Each effect is the change from the best values when only one parameter moves. Above " +
        "0 is better. The band is two standard errors, and the curve is least sure far from the best value."))),
    ...parameters.flatMap((parameter) => [
      card(`${parameter.name}: best value so far`, pathPlot(parameter)),
      card(`${parameter.name}: effect on strength`, effectPlot(parameter, unit))]),
  ];
}
